"""Makes the description of each STM32 family, in runtime/lib/machine/_chips, from the crate stm32-metapac.

A description holds only what the drivers write as `chip.NAME`, so run this after using a new name. A value that differs
within the family is chosen by the chip's LINE (411), PACKAGE (411C) or PART (411CE).

    KIND_VERSION          which version of a peripheral the chip has
    KIND_REGISTER         a register's address, or its offset if a chip has several of the kind
    KIND_REGISTER_FIELD   a field's mask
    NAME_GATE             0x100 times the offset of an RCC register, plus the number of the bit that clocks it
    PINS, KIND_IDS        a bit for each pin of the package, and for each peripheral
    kind_address(id)      and `kind_wiring(id)`: its gate, its bus, its interrupt, and on the F1 its field of remaps

The tables of pins are sorted rows of five characters, with numbers in base 36 and pins such as BA for PB10. A table may
serve several chips, so it can have pins and peripherals that one of them lacks.

    UART_PINS, SPI_PINS, I2C_PINS   the id, the signal (out, in, clocK, data, rts, cts), the pin, its function
    PWM_PINS                        the pin, the timer, the channel, its function
    ADC_PINS                        the pin, the converter, the input, 0
"""

import re
import subprocess
from collections.abc import Callable, Iterator

import metapac
from stm32_facts import DIGITS, Chip
from svd import MACHINE

FAMILIES = ["f0", "f1", "f4", "g0", "g4", "h7", "l4"]
ROWS_IN_A_LINE = 17
NAMES_IN_A_LINE = 16

HEADER = '''"""The STM32{family} family. scripts/chips/stm32.py makes this file and explains it.

The facts are from the crate stm32-metapac {version} (MIT or Apache-2.0), which has them from STMicroelectronics.
"""

from _xc.board import CHIP
from machine._ports import stm32

LINE = CHIP[6:9]
PACKAGE = CHIP[6:10]
PART = CHIP[6:11]
IS_KNOWN = CHIP[10:] != "" and PACKAGE in ({known})
port = stm32 if IS_KNOWN else None

'''

# The text of a value, by the chips that have it.
Choices = dict[str, list[Chip]]


def main() -> None:
    drivers = "".join(path.read_text() for path in (MACHINE / "_ports/stm32").rglob("*.py"))
    names = set(re.findall(r"\bchip\.([A-Z]\w+)", drivers)) - {"LINE", "PACKAGE", "PART"}
    names = {name for name in names if not name.endswith("_PINS")}
    unknown, paths = set(names), []
    for family in FAMILIES:
        # Of a chip with two cores, the Cortex-M7. The H7R and H7S are another design.
        chips = [Chip(record) for record in metapac.chips(rf"(?!stm32h7[rs])stm32{family}\w{{4}}(-cm7)?")]
        constants = {name: choices(chips, lambda chip: chip.constant(name), name) for name in sorted(names)}
        constants = {name: values for name, values in constants.items() if values} | dict(tables(chips))
        unknown -= set(constants)
        known = quoted(sorted({chip.part[1:5] for chip in chips}))
        text = HEADER.format(family=family.upper(), version=metapac.VERSION, known=known)
        text += "".join(f"{name} = {chosen(values)}\n" for name, values in constants.items())
        paths.append(MACHINE / f"_chips/stm32{family}.py")
        paths[-1].write_text(text + "".join(functions(chips)))
    if unknown:
        raise SystemExit(f"no chip has {', '.join(sorted(unknown))}")
    subprocess.run(["ruff", "format", "--quiet", *paths], check=True)


def choices(chips: list[Chip], value_of: Callable[[Chip], object], name: str = "") -> Choices:
    """A chip that gives None will not ask, so any value does for it."""
    found: Choices = {}
    for chip in chips:
        if (value := value_of(chip)) is not None:
            found.setdefault(shown(value, name), []).append(chip)
    return found


def shown(value: object, name: str) -> str:
    if isinstance(value, bytes):
        return 'b"' + "".join(f"\\x{byte:02x}" for byte in value) + '"'
    if isinstance(value, tuple):
        gate, bus, interrupt, remaps = value
        return f"({gate:#x}, {bus}, {interrupt}, {shown(remaps, '')})"
    is_plain = not isinstance(value, int) or value < 10 or name == "ALARM_TIMER"
    return repr(value) if is_plain else f"{value:#_x}"


def chosen(values: Choices) -> str:
    """An expression for the chip's own value. The one that would take the longest test comes last, with none."""
    everyone = [chip for chips in values.values() for chip in chips]
    *tested, (otherwise, _) = sorted(
        ((value, test_for(chips, everyone)) for value, chips in values.items()), key=lambda it: len(it[1])
    )
    return "(" + "".join(f"{value} if {test} else " for value, test in tested) + otherwise + ")"


def test_for(chips: list[Chip], everyone: list[Chip]) -> str:
    others, left, tests = [chip for chip in everyone if chip not in chips], chips, []
    for name, length in [("LINE", 3), ("PACKAGE", 4), ("PART", 5)]:
        starts = {chip.part[1:][:length] for chip in left} - {chip.part[1:][:length] for chip in others}
        left = [chip for chip in left if chip.part[1:][:length] not in starts]
        if starts:
            words = quoted(sorted(starts))
            tests.append(f"{name} in " + (words if len(starts) <= NAMES_IN_A_LINE else f"({words})"))
    return " or ".join(tests)


def quoted(words: list[str], prefix: str = "", in_a_line: int = NAMES_IN_A_LINE) -> str:
    text = [word + " " for word in words]
    lines = ["".join(text[start : start + in_a_line]) for start in range(0, len(text), in_a_line)]
    return " ".join(f'{prefix}"{line}"' for line in [*lines[:-1], lines[-1] if prefix else lines[-1].rstrip()])


def tables(chips: list[Chip]) -> Iterator[tuple[str, Choices]]:
    def has_pin(chip: Chip, text: str) -> bool:
        return 16 * (DIGITS.index(text[0]) - 10) + DIGITS.index(text[1]) in chip.pins

    for kind in ("uart", "spi", "i2c"):
        rows = {chip: chip.bus_rows(kind) for chip in chips}
        yield (
            f"{kind.upper()}_PINS",
            merged(
                rows, lambda chip, row, kind=kind: DIGITS.index(row[0]) in chip.units[kind] and has_pin(chip, row[2:])
            ),
        )
    yield "PWM_PINS", merged({chip: chip.pwm_rows() for chip in chips}, has_pin)
    yield "ADC_PINS", merged({chip: chip.adc_rows() for chip in chips}, has_pin)


def merged(rows: dict[Chip, set[str]], applies: Callable[..., bool]) -> Choices:
    """Chips share a table if each finds exactly its own rows in it, once it ignores those that cannot apply."""
    groups: list[tuple[set[str], list[Chip]]] = []
    for chip in sorted(rows, key=lambda chip: -len(rows[chip])):
        for table, members in groups:
            is_known = not any(applies(chip, row) for row in table - rows[chip])
            if is_known and not any(applies(member, row) for row in rows[chip] - table for member in members):
                table |= rows[chip]
                members.append(chip)
                break
        else:
            groups.append((set(rows[chip]), [chip]))
    # The last row is above every other, which ends a search.
    return {quoted([*sorted(table), "~~~~~"], "b", ROWS_IN_A_LINE): members for table, members in groups}


def functions(chips: list[Chip]) -> Iterator[str]:
    for kind in chips[0].units:
        ids = sorted({id for chip in chips for id in chip.units[kind]})
        yield function(
            f"{kind}_address", "int", ids, chips, lambda chip, id, kind=kind: chip.units[kind][id]["address"], kind
        )
        yield function(
            f"{kind}_wiring",
            "tuple[int, int, int, int]",
            ids,
            chips,
            lambda chip, id, kind=kind: chip.wiring(chip.units[kind][id]),
            kind,
        )
    if chips[0].adc_common(1):
        yield function(
            "adc_common_address", "int", ids, chips, lambda chip, id: (chip.adc_common(id) or {})["address"], "adc"
        )


def function(
    name: str, result: str, ids: list[int], chips: list[Chip], value_of: Callable[..., object], kind: str
) -> str:
    *arms, (_, last) = [
        (
            id,
            chosen(choices([chip for chip in chips if id in chip.units[kind]], lambda chip, id=id: value_of(chip, id))),
        )
        for id in ids
    ]
    body = "".join(f"    if id == {id}:\n        return {value}\n" for id, value in arms)
    return f"\n\ndef {name}(id: int) -> {result}:\n{body}    return {last}\n"


if __name__ == "__main__":
    main()
