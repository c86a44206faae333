"""The STM32 descriptions, which come from stm32-metapac, against two other sources: modm's data and ST's SVD files."""

import importlib.util
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from stm32_bench import MEGA, Stm32, description_of, pin

MODM = Path(importlib.util.find_spec("modm_devices").origin).with_name("resources") / "devices/stm32"
SVD = Path(importlib.util.find_spec("cmsis_svd").origin).with_name("data") / "STMicro"
LETTERS = {"tx": "o", "mosi": "o", "rx": "i", "miso": "i", "sck": "k", "scl": "k", "sda": "d", "rts": "r", "cts": "c"}
UNGATED = ["RCC", "FLASH", "EXTI", "IWDG", "RTC", "C_ADC", "ADC_COMMON", "ADC123_COMMON"]
# Of one file or another.
GATES_LEFT_OUT = ["GPIOE", "UART7", "UART8", "SPI4", "SPI5", "SPI6"]


def modm_routes(family):
    """For each chip, its pins, and the functions of each (peripheral, signal, pin) in any of its packages."""
    chips = {}
    for path in sorted(MODM.glob(f"stm32{family}-[!rs]*.xml" if family == "h7" else f"stm32{family}-*.xml")):
        device = ElementTree.parse(path).find("device")
        names = {re.sub("@m4|@m7", "", each.text) for each in device.iterfind("valid-device")}
        gpio = device.find("driver[@name='gpio']")
        for name in {name[:12] + name[13:]: name for name in sorted(names)}.values():
            pins, routes = chips.setdefault(name[5:11].upper(), (set(), {}))
            add_routes(gpio, name, pins, routes)
    return chips


def add_routes(gpio, name, pins, routes):
    parts = {"name": name[7:9], "pin": name[9], "size": name[10], "package": name[11], "temperature": name[12]}
    parts = {f"device-{key}": value for key, value in {**parts, "variant": name[13:], "core": "m7"}.items()}

    def found(parent, tag):
        return [
            each
            for each in parent.iterfind(tag)
            if all(parts[key] in value.split("|") for key, value in each.items() if key in parts)
        ]

    def add(owner, signal, place, function):
        peripheral = owner.get("driver", "").replace("usart", "uart") + owner.get("instance", "1")
        routes.setdefault(
            (peripheral, signal.get("name"), pin(f"P{place.get('port').upper()}{place.get('pin')}")), set()
        ).add(function)

    for place in found(gpio, "gpio"):
        pins.add(pin(f"P{place.get('port').upper()}{place.get('pin')}"))
        for signal in found(place, "signal"):
            add(signal, signal, place, int(signal.get("af", 0)))
    for remap in found(gpio, "remap"):
        for group in found(remap, "group"):
            for signal in found(group, "signal"):
                add(remap, signal, signal, int(group.get("id")))


def own_routes(chip, pins):
    def functions(digit):
        return (
            {value for value in range(4) if int(digit, 36) >> value & 1} if chip.CHIP[5:7] == "F1" else {int(digit, 36)}
        )

    def rows(table):
        return table.decode().split()[:-1]

    def number(text):
        return pin(f"P{text[0]}{int(text[1], 36)}")

    routes = {}
    for kind, signals in [("uart", "tx rx rts cts"), ("spi", "sck mosi miso"), ("i2c", "scl sda")]:
        for row in rows(getattr(chip, f"{kind.upper()}_PINS")):
            id, signal = int(row[0], 36), next(each for each in signals.split() if LETTERS[each] == row[1])
            if getattr(chip, f"{kind.upper()}_IDS") >> id & 1:
                is_low_power = kind == "uart" and chip.LPUART_IDS >> id & 1
                name = f"lpuart{(chip.LPUART_IDS & (2 << id) - 1).bit_count()}" if is_low_power else f"{kind}{id}"
                routes[name, signal, number(row[2:])] = functions(row[4])
    routes |= {(f"tim{int(row[2], 36)}", f"ch{row[3]}", number(row)): functions(row[4]) for row in rows(chip.PWM_PINS)}
    inputs = "inp" if chip.CHIP[5:7] == "H7" else "in"
    routes |= {(f"adc{row[2]}", f"{inputs}{int(row[3], 36)}", number(row)): {0} for row in rows(chip.ADC_PINS)}
    return {route: function for route, function in routes.items() if route[2] in pins}


@pytest.mark.parametrize("family", ["f0", "f1", "f4", "g0", "g4", "h7", "l4"])
def test_pins_and_their_functions_agree_with_modm(family):
    agreed = unmatched = 0
    for part, (pins, theirs) in modm_routes(family).items():
        chip = description_of(part)
        if not chip.IS_KNOWN:
            continue
        own_pins = {number for number in range(8 * len(chip.PINS)) if chip.PINS[number >> 3] >> (number & 7) & 1}
        ours = own_routes(chip, own_pins)
        assert pins <= own_pins, part
        for route in ours.keys() & theirs.keys():
            # On the F1, modm leaves a pin out of a remap that does not move it.
            assert ours[route] == theirs[route] or (family == "f1" and ours[route] > theirs[route]), (part, route)
            agreed += 1
        buses = {route for route in theirs if re.match("(lp)?uart|spi|i2c", route[0]) and route[1] in LETTERS}
        unmatched += len(ours.keys() - theirs.keys()) + len(
            {route for route in buses - ours.keys() if route[2] in pins}
        )
    # Each knows a few packages that the other does not, and modm gives the F103 a remap of SPI3 that only the F107 has.
    assert agreed > 4000 and unmatched < agreed / 50


class Svd:
    """The peripheral and the defined bits of each register, and each peripheral's gate."""

    def __init__(self, name):
        peripherals = {
            each.findtext("name"): each for each in ElementTree.parse(SVD / f"{name}.svd").iter("peripheral")
        }
        # The L4's file lacks its second compare register.
        self.registers, self.gates, self.interrupts = {0x4001_4038: "TIM15"}, {}, {}
        for name, peripheral in peripherals.items():
            base = int(peripheral.findtext("baseAddress"), 0)
            self.interrupts |= {
                int(each.findtext("value")): each.findtext("name") for each in peripheral.iter("interrupt")
            }
            for register in peripherals[peripheral.get("derivedFrom", name)].iter("register"):
                address = base + int(register.findtext("addressOffset"), 0)
                self.registers[address] = name
                for field in register.iter("field"):
                    if name == "RCC" and re.fullmatch(r"A[HP]B\d?ENR\d?", register.findtext("name")):
                        self.gates[field.findtext("name")] = address, int(field.findtext("bitOffset"))

    def gate(self, peripheral):
        """The files spell some of these in their own ways."""
        spellings = [peripheral, peripheral.replace("GPIO", "IOP"), peripheral.replace("USART", "UART")]
        spellings += ["ADC"] * peripheral.startswith("ADC") + ["SP3"] * (peripheral == "SPI3")
        return next((self.gates[name + "EN"] for name in spellings if name + "EN" in self.gates), None)


class Watched(Stm32):
    """It fails at any access to what is no register, or to a peripheral whose clock is off."""

    def __init__(self, part, svd):
        super().__init__(part, rtc_crystal=True, crystal=8 * MEGA)
        self.svd, self.used = svd, set()

    def check(self, address):
        if 0x4000_0000 <= address < 0x6000_0000:
            peripheral = self.svd.registers[address]
            gate = self.svd.gate(peripheral)
            assert self.field(*gate) if gate else peripheral.upper() in UNGATED + GATES_LEFT_OUT, peripheral
            self.used.add(peripheral)

    def read(self, address):
        self.check(address)
        return super().read(address)

    def write(self, address, word):
        self.check(address)
        super().write(address, word)

    def take_used(self):
        """Its clocks go off again, so that no driver relies on another's."""
        self.registers |= {address: 0 for address, _ in self.svd.gates.values()}
        used, self.used = {name for name in self.used if not re.match("GPIO|RCC|AFIO", name)}, set()
        return used


@pytest.mark.parametrize(
    "part, file",
    [
        ("F072VB", "STM32F072x"),
        ("F103ZE", "STM32F103xx"),
        ("F407IG", "STM32F40x"),
        ("F429ZI", "STM32F429x"),
        ("L433VC", "STM32L4x6"),
    ],
)
def test_each_driver_clocks_and_uses_the_peripheral_that_st_names(part, file):
    bench = Watched(part, Svd(file)).started()
    port, common = bench.port, bench.common
    bench.take_used()

    def each(driver, *signals):
        return [(id, [driver.usual_pin(id, signal) for signal in signals]) for id in range(12) if driver.IDS >> id & 1]

    for id, pins in each(port.uart, common.TX, common.RX):
        port.uart.start(id, 9600, 8, common.NO_PARITY, 1, *pins)
        (name,) = bench.take_used()
        assert name in ([f"USART{id}", f"UART{id}"] if not bench.chip.LPUART_IDS >> id & 1 else ["LPUART1"])
        # The L4's file has no interrupt for it.
        if name != "LPUART1":
            assert re.match(rf"US?ART(\d_)?{id}", bench.svd.interrupts[port.uart.interrupt(id)])
    for id, pins in each(port.spi, common.SCK, common.MOSI, common.MISO):
        port.spi.start(id, MEGA, 0, 0, 0, *pins)
        assert bench.take_used() == {f"SPI{id}"}
    for id, pins in each(port.i2c, common.SCL, common.SDA):
        port.i2c.start(id, 100_000, *pins)
        assert bench.take_used() == {f"I2C{id}"}
    for number in filter(port.gpio.exists, range(256)):
        port.gpio.prepare(number)
        port.gpio.read(number)
        port.edges.watch(number, number & 15, True, False)
        assert f"GPIO{chr(ord('A') + number // 16)}" in bench.used
        bench.take_used()
        if (output := port.pwm.output(number, 0)) >= 0:
            port.pwm.set_frequency(output >> 3, 1000)
            port.pwm.set_duty(output >> 3, output & 7, 1, False)
            port.pwm.connect(output >> 3, output & 7, number)
            port.pwm.disconnect(output >> 3, output & 7, number)
            assert bench.take_used() == {f"TIM{output >> 3}"}
        if (channel := port.adc.channel_of(number)) >= 0:
            port.adc.start(channel, number)
            port.adc.read(channel)
            assert {f"ADC{channel >> 5}", "ADC"} & bench.take_used()
    interrupt = port.alarm.start()
    port.alarm.set(100)
    (timer,) = bench.take_used()
    assert timer in bench.svd.interrupts[interrupt]
    for use in (
        port.entropy.word,
        port.system.reset_cause,
        lambda: port.watchdog.start(100),
        lambda: port.rtc.write(10**15),
    ):
        use()
        assert bench.take_used()
