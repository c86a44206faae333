# test: every processor, failed allocations
"""Reads sensors over a flaky I2C bus with retries, bus recovery and chained errors."""


class BusError(Exception):
    pass


class Nack(BusError):
    def __init__(self, address):
        super().__init__(f"no ack from 0x{address:02x}")
        self.address = address


class ArbitrationLost(BusError):
    pass


class SensorOffline(RuntimeError):
    pass


class Bus:
    def __init__(self, faults):
        self.faults = faults
        self.transfers = 0
        self.stops = 0

    def read_word(self, address, register):
        self.transfers += 1
        try:
            if address not in [0x48, 0x76]:
                raise Nack(address)
            if self.transfers in self.faults:
                raise ArbitrationLost("transfer " + str(self.transfers))
            return [0x1940, 0xE700, 0x7FF0][register]
        finally:
            self.stops += 1


def read_with_retry(bus, address, register, attempts=3):
    for attempt in range(1, attempts + 1):
        try:
            word = bus.read_word(address, register)
        except Nack as err:
            raise SensorOffline(f"device {err.address} is absent") from err
        except BusError as err:
            print("  lost arbitration on", err)
            if attempt == attempts:
                raise
            continue
        else:
            break
        finally:
            print("  attempt", attempt, "done")
    else:
        raise SensorOffline("no attempts allowed")
    return word - 0x10000 if word & 0x8000 else word


def main():
    bus = Bus(faults=[2, 5, 6, 7])
    jobs = [(0x48, 0, 3), (0x48, 1, 3), (0x50, 0, 3), (0x76, 2, 3), (0x76, 3, 1), (0x76, 2, 0), (0x76, -1, 2)]
    for address, register, attempts in jobs:
        try:
            raw = read_with_retry(bus, address, register, attempts=attempts)
        except SensorOffline as err:
            print("offline:", err)
        except BusError as err:
            print("gave up:", err, isinstance(err, ArbitrationLost))
        except LookupError as err:
            print("bad register:", err)
        else:
            print(f"0x{address:02x}[{register}] = {raw} -> {(raw >> 4) * 0.0625:.4f} C")
    print("transfers", bus.transfers, "stops", bus.stops)


if __name__ == "__main__":
    main()
