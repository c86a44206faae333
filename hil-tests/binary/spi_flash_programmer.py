# test: every processor, failed allocations
"""Programs a simulated NOR flash under chip-select and interrupt-lock context managers."""

irq_depth = 0


class WriteProtected(Exception):
    pass


class Critical:
    def __enter__(self):
        global irq_depth
        irq_depth += 1
        return irq_depth

    def __exit__(self, kind, value, traceback):
        global irq_depth
        irq_depth -= 1


class Select:
    def __init__(self, flash, label, forgiving=False):
        self.flash = flash
        self.label = label
        self.forgiving = forgiving

    def __enter__(self):
        print("CS low ", self.label)
        return self.flash

    def __exit__(self, kind, value, traceback):
        print("CS high", self.label, "ok" if kind is None else "aborted: " + str(value))
        return self.forgiving


class Flash:
    def __init__(self, size):
        self.cells = bytearray(size)
        for i in range(size):
            self.cells[i] = 0xFF

    def program(self, address, data):
        if address < 16:
            raise WriteProtected(f"boot sector at {address}")
        for offset, byte in enumerate(data):
            self.cells[address + offset] &= byte


def first_blank(flash, start):
    with Critical() as depth, Select(flash, "scan") as chip:
        for address in range(start, len(chip.cells)):
            if chip.cells[address] == 0xFF:
                print("  found at irq depth", depth)
                return address
    return None


flash = Flash(32)
with Select(flash, "write") as chip:
    chip.program(16, b"CAL1")
    chip.program(17, [0x0F, 0xF0])
with Critical():
    print("blank:", first_blank(flash, 16))
with Select(flash, "boot", forgiving=True) as chip:
    chip.program(4, b"\x00")
    print("boot sector changed")
try:
    with Critical():
        with Select(flash, "overflow") as chip:
            chip.program(29, b"\x01\x02\x03\x04")
except IndexError as e:
    print("caught", e, "with irq depth", irq_depth)
print("blank:", first_blank(flash, 29))
try:
    flash.cells[20] = 256
except ValueError as e:
    print(e)
for address in range(16, 32):
    print(f"{flash.cells[address]:02x}", end="\n" if address % 8 == 7 else " ")
