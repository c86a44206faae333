"""What the drivers need to know of one STM32 chip, from stm32-metapac's record of it."""

import re
from collections.abc import Iterator
from functools import cached_property

import metapac
from metapac import Record

DIGITS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"
SIGNALS = {"TX": "o", "MOSI": "o", "RX": "i", "MISO": "i", "SCK": "k", "SCL": "k", "SDA": "d", "RTS": "r", "CTS": "c"}

# The peripheral that gives each kind's registers. Those of the first group are offsets, and the others addresses.
SEVERAL = {"GPIO": "GPIOA", "USART": "USART1", "SPI": "SPI1", "I2C": "I2C1", "TIM": "TIM1|TIM2", "ADC": "ADC1"}
SINGLE = {
    **{name: name for name in ("RCC", "PWR", "FLASH", "EXTI", "AFIO", "RTC", "RNG", "DBGMCU")},
    **{"SYSCFG": "SYSCFG|AFIO", "IWDG": "IWDG1?"},
}

# What other versions call the register or the field that the drivers know by one name.
OTHER_REGISTERS = {
    "USART_ISR": "SR",
    "USART_RDR": "DR",
    "USART_TDR": "DR",
    "SPI_DR": "DR8",
    "SPI_RXDR": "RXDR8",
    "SPI_TXDR": "TXDR8",
    "TIM_CCMR": "CCMR_OUTPUT",
    "RTC_ISR": "ICSR",
    "PWR_CR1": "CR",
    "PWR_STANDBY": "CPUCR SR1 CSR1 CSR",
    "PWR_CLEARING": "CPUCR SCR CR1 CR",
    "RCC_RSR": "CSR",
}
OTHER_FIELDS = {
    "PPRE1": "PPRE",
    "PPRE2": "PPRE",
    "PREDIV": "PREDIV1",
    "IWDGRSTF": "WDGRSTF IWDG1RSTF",
    "WWDGRSTF": "WWDG1RSTF",
    "PORRSTF": "PWRRSTF",
    "CSBF": "CSSF SBF",
    "SBF": "CSBF",
    "TSEN": "VSENSEEN CH18SEL",
    "VBATEN": "CH17SEL",
}

# The drivers ask whether a chip has these, which are zero where it does not.
OPTIONAL = re.compile(
    r"GPIO_ASCR|USART_PRESC|USART_CR1_M1|RCC_CFGR2(_PREDIV1SRC)?|RCC_RSR_(BOR|POR)RSTF|PWR_CR3_SDEN"
    r"|RTC_SCR|RTC_CR_WUTE|FLASH_ACR_PRFTBE|ADC_CR_ADVREGEN|ADC_CCR_VBATEN"
)

# Where ST's CMSIS headers and drivers differ from the crate, or know more. The first that matches a chip's name counts.
CORRECTIONS: list[tuple[str, str, int]] = [
    ("G4|L4[PQRS]", "PWR_CR5_R1MODE", 1 << 8),
    ("L4[PQRS]", "PWR_CR5", 0x4000_7080),
    ("F4(?!1[023]|23)|L4[78]", "RTC_GATE", 0),
    ("F0(30.[468]|70.6|[345][128])", "RTC_CR_WUTE", 0),
    ("F0(30.[468]|[35][18])", "USART_CR1_M1", 0),
    ("H7|L4[PQRS]", "FLASH_ACR_LATENCY", 0xF),
    ("H7[AB]", "RTC_SCR", 0x5800_405C),
    ("H7[AB]", "RTC_SCR_CWUTF", 1 << 2),
    ("H7[AB]", "RTC_CR", 0x5800_4018),
    ("H7[AB]", "RTC_SSR", 0x5800_4008),
]
# The converter, and its inputs for the reference, the temperature and the battery.
OWN_SOURCES = [
    ("F0[37]0|F1", 1, 17, 16, None),
    ("F0|F4(0|1[057])", 1, 17, 16, 18),
    ("F4", 1, 17, 18, 18),
    ("G0", 1, 13, 12, 14),
    ("G4", 1, 18, 16, 17),
    ("L4", 1, 0, 17, 18),
    ("H7[23]", 3, 18, 17, 16),
    ("H7[AB]", 2, 19, 18, 14),
    ("H7", 3, 19, 18, 17),
]


class Chip:
    def __init__(self, record: Record) -> None:
        self.part: str = record["name"][5:]
        self.pins = {pin_number(name) for name in record["pins"]}
        self.peripherals: dict[str, Record] = record["peripherals"]
        self.interrupts: dict[str, int] = record["interrupts"]
        self.uarts = self.numbered("US?ART") | self.low_power_uarts()
        self.units = {"uart": self.uarts, "spi": self.numbered("SPI"), "i2c": self.numbered("I2C")}
        self.units |= {"timer": self.numbered("TIM"), "adc": self.numbered("ADC")}
        self.alarm = self.choose_alarm()

    def matches(self, pattern: str) -> bool:
        return re.match(pattern, self.part) is not None

    def find(self, pattern: str) -> Record | None:
        return self.peripherals.get(next(filter(re.compile(pattern).fullmatch, self.peripherals), ""))

    def numbered(self, kind: str) -> dict[int, Record]:
        found = ((re.fullmatch(rf"{kind}(\d+)", name), each) for name, each in self.peripherals.items())
        return {int(name[1]): each for name, each in found if name and self.gate(each)}

    def low_power_uarts(self) -> dict[int, Record]:
        """As in MicroPython, they follow the last UART that the family can have."""
        last = 6 if self.matches("G0") else 10 if self.matches("H7[23AB]") else 8 if self.matches("H7") else 5
        return {last + number: each for number, each in self.numbered("LPUART").items()}

    def choose_alarm(self) -> int:
        def cost(timer: int) -> tuple[int, int]:
            others = {row[:2] for row in self.timer_rows if row[2] != DIGITS[timer]}
            lost = {row[:2] for row in self.timer_rows} - others
            # Of the F4's, QEMU has only TIM2 to TIM5.
            order = [5, 6, 7] if self.matches("F4") else [7, 6, 5]
            return len(lost), order.index(timer) if timer in order else 100 - timer

        return min(self.units["timer"], key=cost)

    def constant(self, name: str) -> int | str | bytes | None:
        """The value of `chip.NAME`, or None if this chip has no such thing."""
        for pattern, corrected, correction in CORRECTIONS:
            if corrected == name and self.matches(pattern):
                return correction
        value = self.special_constants.get(name, self.register_constant(name))
        return 0 if value is None and OPTIONAL.fullmatch(name) else value

    @cached_property
    def special_constants(self) -> dict[str, int | str | bytes]:
        mask, timers = sum(1 << pin for pin in self.pins), self.units["timer"]
        converter, *inputs = next(rest for pattern, *rest in OWN_SOURCES if self.matches(pattern))
        own = [0 if number is None else 32 * (converter or 0) + number for number in inputs]
        edges = {each["signal"]: self.interrupts[each["interrupt"]] for each in self.peripherals["EXTI"]["interrupts"]}
        return {
            "PINS": mask.to_bytes((mask.bit_length() + 7) // 8, "little"),
            "EXTI_INTERRUPTS": bytes(edges[f"EXTI{line}"] for line in range(16)),
            "LPUART_IDS": sum(1 << number for number in self.low_power_uarts()),
            "ALARM_TIMER": self.alarm,
            "ALARM_IS_WIDE": timers[self.alarm]["registers"]["block"] == "TIM_GP32",
            "TIMERS_WITH_BREAK": sum(1 << number for number, each in timers.items() if "BDTR" in registers_of(each)),
            "RCC_VERSION": self.part[:2].lower(),
            **dict(zip(("ADC_REFERENCE", "ADC_TEMPERATURE", "ADC_BATTERY"), own, strict=True)),
            **{name: self.peripherals[name]["address"] for name in ("RCC", "GPIOA", "UID")},
            **{f"{kind.upper()}_IDS": sum(1 << id for id in self.units[kind]) for kind in ("uart", "spi", "i2c")},
            **{f"{name}_GATE": self.gate(self.find(name)) for name in ("GPIOA", "PWR", "RNG", "DMA1")},
            "SYSCFG_GATE": self.gate(self.find("SYSCFG|AFIO")),
            "RTC_GATE": self.gate(self.find("BKP") or self.find("RTC")),
        }

    def register_constant(self, name: str) -> int | str | None:
        kind, _, rest = name.partition("_")
        peripheral = self.find((SEVERAL | SINGLE).get(kind, ""))
        if peripheral is None:
            return None
        if rest == "VERSION":
            return str(peripheral["registers"]["version"].split("_")[0])
        register, _, field = rest.partition("_")
        registers = registers_of(peripheral)
        if name.startswith("ADC_CCR") and "CCR" not in registers and (common := self.adc_common(1)):
            registers = registers_of(common)
        names = [register, *OTHER_REGISTERS.get(f"{kind}_{register}", "").split()]
        offset, fields = next((registers[each] for each in names if each in registers), (None, {}))
        if field:
            return next(
                (fields[each] for each in [field, *OTHER_FIELDS.get(field, "").split()] if each in fields), None
            )
        return None if offset is None else offset + (peripheral["address"] if kind in SINGLE else 0)

    def adc_common(self, converter: int) -> Record | None:
        common = self.find(rf"ADC\d*{converter}\d*_COMMON")
        return common if common and common["registers"] else None

    def gate(self, peripheral: Record | None) -> int:
        enable = peripheral and peripheral["rcc"] and peripheral["rcc"]["enable"]
        if not enable:
            return 0
        offset, fields = registers_of(self.peripherals["RCC"])[enable["register"]]
        return offset << 8 | fields[enable["field"]].bit_length() - 1

    def wiring(self, peripheral: Record) -> tuple[int, int, int, int]:
        """Its gate, the number of its bus, its interrupt, and on the F1 its field of remaps."""
        signals = {each["signal"]: self.interrupts[each["interrupt"]] for each in peripheral["interrupts"]}
        remaps = 0
        if afio := peripheral["afio"]:
            _, fields = registers_of(self.peripherals["AFIO"])[afio["register"]]
            remaps = fields[afio["field"]] << (32 if afio["register"] == "MAPR2" else 0)
        is_served = re.match("TIM|.*ART", peripheral["name"])
        interrupt = signals["UP" if "UP" in signals else "GLOBAL"] if is_served else 0
        return self.gate(peripheral), int(peripheral["rcc"]["bus_clock"][-1]), interrupt, remaps

    def routes(self, peripheral: Record) -> Iterator[tuple[str, str, str]]:
        """Each signal, its pin and its function, the last two as they are in a row."""
        for route in peripheral["pins"]:
            pin, function = pin_number(route["pin"]), route["af"]
            if self.matches("F1"):
                fixed: list[Record] = [{"value": 0, "pins": [route["pin"]]}]
                values = peripheral["afio"]["values"] if peripheral["afio"] else fixed
                function = sum(1 << each["value"] for each in values if route["pin"] in each["pins"]) or None
            # An analogue input has no function, nor has the F0's port F, which has only one use for each pin.
            if pin in self.pins and (function is not None or self.matches("F0") or "ADC" in peripheral["name"]):
                yield route["signal"], DIGITS[10 + pin // 16] + DIGITS[pin % 16], DIGITS[function or 0]

    def bus_rows(self, kind: str) -> set[str]:
        routes = ((id, *route) for id, each in self.units[kind].items() for route in self.routes(each))
        return {
            DIGITS[id] + SIGNALS[signal] + pin + function for id, signal, pin, function in routes if signal in SIGNALS
        }

    @cached_property
    def timer_rows(self) -> set[str]:
        routes = ((id, *route) for id, each in self.units["timer"].items() for route in self.routes(each))
        return {
            pin + DIGITS[id] + signal[2] + function
            for id, signal, pin, function in routes
            if re.fullmatch("CH[1-4]", signal)
        }

    def pwm_rows(self) -> set[str]:
        return {row for row in self.timer_rows if row[2] != DIGITS[self.alarm]}

    def adc_rows(self) -> set[str]:
        """One for each pin. On the H7, a lower input of the same converter is that of the pin's twin, such as PA0_C."""
        rows: dict[str, str] = {}
        for id, each in sorted(self.units["adc"].items()):
            inputs = [(re.fullmatch(r"INP?(\d+)", signal), pin) for signal, pin, _ in self.routes(each)]
            for number, pin in sorted(((int(name[1]), pin) for name, pin in inputs if name), reverse=True):
                rows.setdefault(pin, f"{pin}{id}{DIGITS[number]}0")
        return set(rows.values())


def registers_of(peripheral: Record) -> dict[str, tuple[int, dict[str, int]]]:
    return metapac.registers(*(peripheral["registers"][key] for key in ("kind", "version", "block")))


def pin_number(name: str) -> int:
    return 16 * (ord(name[1]) - ord("A")) + int(name[2:].removesuffix("_C"))
