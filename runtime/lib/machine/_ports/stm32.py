"""ST's STM32F1 and STM32F4. A pin's number is 16 times its port's, plus its own."""

from typing import Any

from _xc.board import FAMILY, FREQUENCY

from machine import _common as common
from machine._bus import read, write
from machine._common import modify, require, wait

IS_F1 = FAMILY == "stm32f1"
PINS = 16 * (7 if IS_F1 else 9)
FIRST_UART = 1
LAST_UART = 3
FIRST_TIMER = 2
LAST_TIMER = 4
FIRST_BUS = 1
LAST_BUS = 2

RCC_AHB1ENR = 0x4002_3830
RCC_APB1ENR = 0x4002_101C if IS_F1 else 0x4002_3840
RCC_APB2ENR = 0x4002_1018 if IS_F1 else 0x4002_3844


def start_clock(register: int, bit: int) -> None:
    modify(register, 0, 1 << bit)
    # The peripheral needs these few cycles before it can be written.
    read(register)


GPIO_IDR = 0x08 if IS_F1 else 0x10
GPIO_ODR = 0x0C if IS_F1 else 0x14
GPIO_BSRR = 0x10 if IS_F1 else 0x18
GPIO_MODER = 0x00
GPIO_OTYPER = 0x04
GPIO_OSPEEDR = 0x08
GPIO_PUPDR = 0x0C
GPIO_AFRL = 0x20


def gpio(pin: int) -> int:
    return (0x4001_0800 if IS_F1 else 0x4002_0000) + 0x400 * (pin >> 4)


def set_field(register: int, pin: int, width: int, bits: int) -> None:
    """For registers that have so many bits for each pin, and run on into the next word."""
    position = (pin & 15) * width
    modify(gpio(pin) + register + 4 * (position >> 5), (1 << width) - 1 << (position & 31), bits << (position & 31))


def pin_prepare(pin: int) -> None:
    if IS_F1:
        start_clock(RCC_APB2ENR, 2 + (pin >> 4))
    else:
        start_clock(RCC_AHB1ENR, pin >> 4)


def pin_configure(pin: int, mode: int, pull: int) -> None:
    if not IS_F1:
        set_field(GPIO_OTYPER, pin, 1, int(mode == common.OPEN_DRAIN))
        set_field(GPIO_PUPDR, pin, 2, pull)
        set_field(GPIO_MODER, pin, 2, int(mode != common.IN))
    elif mode != common.IN:
        require(pull == common.NO_PULL, "only an input has a pull on this chip")
        set_field(0, pin, 4, 0b0111 if mode == common.OPEN_DRAIN else 0b0011)
    elif pull == common.NO_PULL:
        set_field(0, pin, 4, 0b0100)
    else:
        pin_write(pin, pull == common.PULL_UP)
        set_field(0, pin, 4, 0b1000)


def connect(pin: int, usual: int, function: int, mode: int) -> None:
    """Gives a pin to a peripheral."""
    require(pin < 0 or pin == usual or not IS_F1, "xc does not remap a peripheral's pins on this chip")
    pin = usual if pin < 0 else pin
    pin_prepare(pin)
    if not IS_F1:
        set_field(GPIO_AFRL, pin, 4, function)
        set_field(GPIO_OTYPER, pin, 1, int(mode == common.OPEN_DRAIN))
        set_field(GPIO_OSPEEDR, pin, 2, 2)
        set_field(GPIO_PUPDR, pin, 2, common.NO_PULL if mode == common.OUT else common.PULL_UP)
        set_field(GPIO_MODER, pin, 2, 2)
    elif mode == common.IN:
        pin_configure(pin, mode, common.PULL_UP)
    else:
        set_field(0, pin, 4, 0b1111 if mode == common.OPEN_DRAIN else 0b1011)


def pin_write(pin: int, level: bool) -> None:
    write(gpio(pin) + GPIO_BSRR, (1 if level else 1 << 16) << (pin & 15))


def pin_read(pin: int) -> int:
    return read(gpio(pin) + GPIO_IDR) >> (pin & 15) & 1


def pin_driven(pin: int) -> int:
    return read(gpio(pin) + GPIO_ODR) >> (pin & 15) & 1


EXTICR = 0x4001_0008 if IS_F1 else 0x4001_3808
EXTI = 0x4001_0400 if IS_F1 else 0x4001_3C00
EXTI_IMR = 0x00
EXTI_RTSR = 0x08
EXTI_FTSR = 0x0C
EXTI_PR = 0x14


def edge_interrupt(pin: int) -> int:
    line = pin & 15
    return 6 + line if line < 5 else 23 if line < 10 else 40


def edge_slot(pin: int, taken: int) -> int:
    return pin & 15


def edge_watch(pin: int, slot: int, rising: bool, falling: bool) -> None:
    start_clock(RCC_APB2ENR, 0 if IS_F1 else 14)
    modify(EXTICR + (slot & 12), 15 << 4 * (slot & 3), pin >> 4 << 4 * (slot & 3))
    modify(EXTI + EXTI_RTSR, 1 << slot, rising << slot)
    modify(EXTI + EXTI_FTSR, 1 << slot, falling << slot)
    write(EXTI + EXTI_PR, 1 << slot)
    modify(EXTI + EXTI_IMR, 0, 1 << slot)


def edge_take(pin: int, slot: int) -> bool:
    pending = read(EXTI + EXTI_PR) & 1 << slot
    write(EXTI + EXTI_PR, pending)
    return pending != 0


USART_SR = 0x00
USART_DR = 0x04
USART_BRR = 0x08
USART_CR1 = 0x0C
USART_CR2 = 0x10
USART_RXNE = 1 << 5
USART_TXE = 1 << 7


def usart(id: int) -> int:
    return (0x4001_3800 if IS_F1 else 0x4001_1000) if id == 1 else 0x4000_3C00 + 0x400 * id


def uart_interrupt(id: int) -> int:
    return 36 + id


def uart_start(id: int, baudrate: int, parity: int, stop: int, tx: int, rx: int) -> None:
    require(baudrate <= FREQUENCY // 16, "the baud rate is too high for the chip's clock")
    if id == 1:
        start_clock(RCC_APB2ENR, 14 if IS_F1 else 4)
    else:
        start_clock(RCC_APB1ENR, 15 + id)
    usual_tx = 9 if id == 1 else 2 if id == 2 else 16 + 10
    connect(tx, usual_tx, 7, common.OUT)
    connect(rx, usual_tx + 1, 7, common.IN)
    write(usart(id) + USART_BRR, (FREQUENCY + baudrate // 2) // baudrate)
    write(usart(id) + USART_CR2, 2 << 12 if stop == 2 else 0)
    # The parity bit is a ninth bit of data. Then come UE, RXNEIE, TE and RE.
    framing = 0 if parity < 0 else 1 << 12 | 1 << 10 | parity << 9
    write(usart(id) + USART_CR1, framing | 1 << 13 | 1 << 5 | 1 << 3 | 1 << 2)


def uart_send(id: int, byte: int) -> None:
    wait(usart(id) + USART_SR, USART_TXE)
    write(usart(id) + USART_DR, byte)


def uart_receive(id: int) -> int:
    overrun = 1 << 3
    return read(usart(id) + USART_DR) & 0xFF if read(usart(id) + USART_SR) & (USART_RXNE | overrun) else -1


TIM_CR1 = 0x00
TIM_DIER = 0x0C
TIM_SR = 0x10
TIM_EGR = 0x14
TIM_PSC = 0x28
TIM_ARR = 0x2C


def timer(unit: int) -> int:
    return 0x4000_0000 + 0x400 * (unit - 2)


def timer_interrupt(unit: int) -> int:
    return 26 + unit


def timer_start(unit: int, microseconds: int) -> int:
    base = timer(unit)
    start_clock(RCC_APB1ENR, unit - 2)
    write(base + TIM_PSC, FREQUENCY // 1_000_000 - 1)
    write(base + TIM_ARR, microseconds - 1)
    # An update loads the prescaler and clears the count.
    write(base + TIM_EGR, 1)
    write(base + TIM_SR, 0)
    write(base + TIM_DIER, 1)
    write(base + TIM_CR1, 1)
    return 0


def timer_is_due(unit: int) -> bool:
    return read(timer(unit) + TIM_SR) & 1 != 0


def timer_continue(unit: int, deadline: int) -> int:
    write(timer(unit) + TIM_SR, 0)
    return 0


def timer_stop(unit: int) -> None:
    write(timer(unit) + TIM_CR1, 0)
    write(timer(unit) + TIM_DIER, 0)


SPI_CR1 = 0x00
SPI_SR = 0x08
SPI_DR = 0x0C
SPI_RXNE = 1 << 0


def spi(id: int) -> int:
    return 0x4001_3000 if id == 1 else 0x4000_3800


def spi_start(id: int, baudrate: int, polarity: int, phase: int, firstbit: int, sck: int, mosi: int, miso: int) -> None:
    halvings = 1
    while FREQUENCY >> halvings > baudrate and halvings < 8:
        halvings += 1
    start_clock(RCC_APB2ENR if id == 1 else RCC_APB1ENR, 12 if id == 1 else 14)
    usual_sck = 5 if id == 1 else 16 + 13
    connect(sck, usual_sck, 5, common.OUT)
    connect(miso, usual_sck + 1, 5, common.IN)
    connect(mosi, usual_sck + 2, 5, common.OUT)
    # SSM, SSI and MSTR make it the controller whatever its select pin says. SPE starts it.
    settings = 1 << 9 | 1 << 8 | firstbit << 7 | halvings - 1 << 3 | 1 << 2 | polarity << 1 | phase
    write(spi(id) + SPI_CR1, settings)
    write(spi(id) + SPI_CR1, settings | 1 << 6)


def spi_exchange(id: int, byte: int) -> int:
    write(spi(id) + SPI_DR, byte)
    wait(spi(id) + SPI_SR, SPI_RXNE)
    return read(spi(id) + SPI_DR) & 0xFF


I2C_CR1 = 0x00
I2C_CR2 = 0x04
I2C_DR = 0x10
I2C_SR1 = 0x14
I2C_SR2 = 0x18
I2C_CCR = 0x1C
I2C_TRISE = 0x20
# The bits of CR1.
PE = 1 << 0
START = 1 << 8
STOP = 1 << 9
ACK = 1 << 10
POS = 1 << 11
# The bits of SR1.
SB = 1 << 0
ADDR = 1 << 1
BTF = 1 << 2
RXNE = 1 << 6
AF = 1 << 10


def i2c(id: int) -> int:
    return 0x4000_5000 + 0x400 * id


def i2c_start(id: int, frequency: int, scl: int, sda: int) -> None:
    base, megahertz = i2c(id), FREQUENCY // 1_000_000
    start_clock(RCC_APB1ENR, 20 + id)
    usual_scl = 16 + (6 if id == 1 else 10)
    connect(scl, usual_scl, 4, common.OPEN_DRAIN)
    connect(sda, usual_scl + 1, 4, common.OPEN_DRAIN)
    write(base + I2C_CR1, 0)
    write(base + I2C_CR2, megahertz)
    if frequency >= 400_000:
        write(base + I2C_CCR, 1 << 15 | -(-FREQUENCY // (3 * 400_000)))
        write(base + I2C_TRISE, megahertz * 3 // 10 + 1)
    else:
        write(base + I2C_CCR, FREQUENCY // (2 * 100_000))
        write(base + I2C_TRISE, megahertz + 1)
    write(base + I2C_CR1, PE)


def i2c_write(id: int, address: int, data: Any, stop: bool) -> int:
    base = i2c(id)
    if status := i2c_address(base, address << 1, PE):
        return status
    read(base + I2C_SR2)
    for index in range(len(data)):
        write(base + I2C_DR, data[index])
        if status := i2c_flag(base, BTF, common.DATA_REFUSED):
            return status
    if stop:
        write(base + I2C_CR1, PE | STOP)
    return 0


def i2c_read(id: int, address: int, buffer: Any) -> int:
    """The peripheral runs two bytes ahead, so the end is arranged early, as its reference manual says."""
    base, count = i2c(id), len(buffer)
    position = POS if count == 2 else 0
    if status := i2c_address(base, address << 1 | 1, PE | ACK | position):
        return status
    if count <= 2:
        write(base + I2C_CR1, PE | position)
    state = common.mask_interrupts()
    read(base + I2C_SR2)
    if count == 1:
        write(base + I2C_CR1, PE | STOP)
    common.restore_interrupts(state)
    for index in range(count):
        left = count - index
        if status := i2c_flag(base, BTF if 2 <= left <= 3 else RXNE, common.DATA_REFUSED):
            return status
        if 2 <= left <= 3:
            write(base + I2C_CR1, PE | position | (STOP if left == 2 else 0))
        buffer[index] = read(base + I2C_DR) & 0xFF
    return 0


def i2c_address(base: int, byte: int, control: int) -> int:
    # The last transfer's stop must have been sent before CR1 is written again.
    for _ in range(common.PATIENCE):
        if not read(base + I2C_CR1) & STOP:
            break
    write(base + I2C_CR1, control | START)
    if status := i2c_flag(base, SB, common.TIMED_OUT):
        return status
    write(base + I2C_DR, byte)
    return i2c_flag(base, ADDR, common.NO_DEVICE)


def i2c_flag(base: int, flag: int, refusal: int) -> int:
    """Waits for it, and gives 0, or else stops the transfer and gives why."""
    flags = 0
    for _ in range(common.PATIENCE):
        flags = read(base + I2C_SR1)
        if flags & AF:
            break
        if flags & flag:
            return 0
    write(base + I2C_CR1, PE | STOP)
    write(base + I2C_SR1, 0)
    return refusal if flags & AF else common.TIMED_OUT


ADC_SR = 0x4001_2000
ADC_CR2 = 0x4001_2008
ADC_SMPR1 = 0x4001_200C
ADC_SMPR2 = 0x4001_2010
ADC_SQR3 = 0x4001_2034
ADC_DR = 0x4001_204C
ADON = 1 << 0
SWSTART = 1 << 30
EOC = 1 << 1


def adc_start(pin: int) -> int:
    require(pin < 8 or 16 <= pin < 18 or 32 <= pin < 38, "the pin has no analogue input")
    channel = pin if pin < 8 else pin - 8 if pin < 18 else pin - 22
    pin_prepare(pin)
    set_field(GPIO_MODER, pin, 2, 3)
    start_clock(RCC_APB2ENR, 8)
    # It samples for 84 cycles, which suits a source of some tens of kilohms.
    modify(ADC_SMPR2 if channel < 10 else ADC_SMPR1, 7 << 3 * (channel % 10), 4 << 3 * (channel % 10))
    write(ADC_CR2, ADON)
    return channel


def adc_read(channel: int, sample: int) -> int:
    write(ADC_SQR3, channel)
    write(ADC_CR2, ADON | SWSTART)
    # A conversion always takes far fewer cycles than this. QEMU's converter never sets the flag.
    for _ in range(2000):
        if read(ADC_SR) & EOC:
            break
    return read(ADC_DR) & 0xFFF
