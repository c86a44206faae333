"""The STM32F0 family. scripts/chips/stm32.py makes this file and explains it.

The facts are from the crate stm32-metapac 21.0.0 (MIT or Apache-2.0), which has them from STMicroelectronics.
"""

from _xc.board import CHIP
from machine._ports import stm32

LINE = CHIP[6:9]
PACKAGE = CHIP[6:10]
PART = CHIP[6:11]
IS_KNOWN = CHIP[10:] != "" and PACKAGE in (
    "030C 030F 030K 030R 031C 031E 031F 031G 031K 038C 038E 038F 038G 038K 042C 042F "
    "042G 042K 042T 048C 048G 048T 051C 051K 051R 051T 058C 058R 058T 070C 070F 070R "
    "071C 071R 071V 072C 072R 072V 078C 078R 078V 091C 091R 091V 098C 098R 098V"
)
port = stm32 if IS_KNOWN else None

ADC_BATTERY = 0 if LINE in "030 070" else 0x32
ADC_CCR = 0x308
ADC_CCR_TSEN = 0x80_0000
ADC_CCR_VBATEN = 0x100_0000
ADC_CCR_VREFEN = 0x40_0000
ADC_CFGR2 = 0x10
ADC_CFGR2_CKMODE = 0xC000_0000
ADC_CHSELR = 0x28
ADC_CR = 8
ADC_CR_ADCAL = 0x8000_0000
ADC_CR_ADEN = 1
ADC_CR_ADSTART = 4
ADC_CR_ADVREGEN = 0
ADC_DR = 0x40
ADC_ISR = 0
ADC_ISR_ADRDY = 1
ADC_ISR_EOC = 4
ADC_REFERENCE = 0x31
ADC_SMPR = 0x14
ADC_TEMPERATURE = 0x30
ADC_VERSION = "v1"
ALARM_IS_WIDE = False
ALARM_TIMER = (
    6
    if LINE in "051 058" or PART in "030C8 030R8"
    else 17
    if LINE in "031 038 042 048" or PACKAGE in "030F 030K 070F" or PART in "030C6 070C6"
    else 7
)
DMA1_GATE = 0x1400
EXTI_FTSR = 0x4001_040C
EXTI_IMR = 0x4001_0400
EXTI_INTERRUPTS = b"\x05\x05\x06\x06\x07\x07\x07\x07\x07\x07\x07\x07\x07\x07\x07\x07"
EXTI_PR = 0x4001_0414
EXTI_RTSR = 0x4001_0408
EXTI_VERSION = "v1"
FLASH_ACR = 0x4002_2000
FLASH_ACR_LATENCY = 7
FLASH_ACR_PRFTBE = 0x10
GPIOA = 0x4800_0000
GPIOA_GATE = 0x1411
GPIO_AFR = 0x20
GPIO_ASCR = 0
GPIO_BSRR = 0x18
GPIO_IDR = 0x10
GPIO_MODER = 0
GPIO_ODR = 0x14
GPIO_OSPEEDR = 8
GPIO_OTYPER = 4
GPIO_PUPDR = 0xC
GPIO_VERSION = "v2"
I2C_CR1 = 0
I2C_CR1_PE = 1
I2C_CR2 = 4
I2C_CR2_DIR = 0x400
I2C_CR2_NBYTES = 0xFF_0000
I2C_CR2_RELOAD = 0x100_0000
I2C_CR2_SADD = 0x3FF
I2C_CR2_START = 0x2000
I2C_CR2_STOP = 0x4000
I2C_ICR = 0x1C
I2C_ICR_NACKCF = 0x10
I2C_ICR_STOPCF = 0x20
I2C_IDS = (
    6
    if LINE in "071 072 078 091 098" or PACKAGE in "030R 058C 058R 070R" or PART in "030C8 030CC 051C8 051R8 070CB"
    else 2
)
I2C_ISR = 0x18
I2C_ISR_ARLO = 0x200
I2C_ISR_BUSY = 0x8000
I2C_ISR_NACKF = 0x10
I2C_ISR_RXNE = 4
I2C_ISR_STOPF = 0x20
I2C_ISR_TC = 0x40
I2C_ISR_TCR = 0x80
I2C_ISR_TXE = 1
I2C_ISR_TXIS = 2
I2C_OAR1 = 8
I2C_RXDR = 0x24
I2C_TIMINGR = 0x10
I2C_TIMINGR_PRESC = 0xF000_0000
I2C_TIMINGR_SCLDEL = 0xF0_0000
I2C_TIMINGR_SCLH = 0xFF00
I2C_TIMINGR_SCLL = 0xFF
I2C_TIMINGR_SDADEL = 0xF_0000
I2C_TXDR = 0x28
I2C_VERSION = "v2"
IWDG_KR = 0x4000_3000
IWDG_PR = 0x4000_3004
IWDG_RLR = 0x4000_3008
IWDG_SR = 0x4000_300C
IWDG_SR_PVU = 1
IWDG_SR_RVU = 2
LPUART_IDS = 0
PINS = (
    b"\xff\xff\xfb\x00\x00\x00\x00\x00\x00\x00\x03"
    if PACKAGE in "030K"
    else b"\xff\xe7\xfb\x00\x00\x00\x00\x00\x00\x00\x03"
    if PACKAGE in "031G"
    else b"\xff\x66\x00\x00\x00\x00\x00\x00\x00\x00\x03"
    if PACKAGE in "038F"
    else b"\xff\xe7\xf9\x00\x00\x00\x00\x00\x00\x00\x03"
    if PACKAGE in "038G"
    else b"\xff\xff\xfb\x01\x00\x00\x00\x00\x00\x00\x03"
    if PACKAGE in "038K"
    else b"\xff\x7e\x02\x01\x00\x00\x00\x00\x00\x00\x03"
    if PACKAGE in "042F"
    else b"\xff\xfe\xfb\x01\x00\x00\x00\x00\x00\x00\x03"
    if PACKAGE in "042G"
    else b"\xff\xff\xff\x01\x00\x00\x00\x00\x00\x00\x03\x08"
    if PACKAGE in "042K"
    else b"\xff\xff\xff\x01\x00\xe0\x00\x00\x00\x00\x03"
    if PACKAGE in "042T"
    else b"\xff\xfe\xf9\x01\x00\x00\x00\x00\x00\x00\x03"
    if PACKAGE in "048G"
    else b"\xff\xff\xfb\x01\x00\xe0\x00\x00\x00\x00\x03"
    if PACKAGE in "048T"
    else b"\xff\xff\xff\x00\x00\xe0\x00\x00\x00\x00\x03"
    if PACKAGE in "051T"
    else b"\xff\xff\xfb\xff\xff\xff\x04\x00\x00\x00\xf3"
    if PACKAGE in "058R"
    else b"\xff\xff\xfb\x00\x00\xe0\x00\x00\x00\x00\x03"
    if PACKAGE in "058T"
    else b"\xff\x7e\x02\x00\x00\x00\x00\x00\x00\x00\x03"
    if PACKAGE in "070F"
    else b"\xff\xff\xfb\xff\x00\xe0\x00\x00\x00\x00\x03"
    if PACKAGE in "078C"
    else b"\xff\xff\xfb\xff\xff\xff\x04\x00\x00\x00\x03"
    if PACKAGE in "078R"
    else b"\xff\xff\xfb\xff\xff\xff\xff\xff\xff\xff\x4f\x06"
    if PACKAGE in "078V"
    else b"\xff\xff\xff\xff\xff\xff\x04\x00\x00\x00\x03\x08"
    if PACKAGE in "091R"
    else b"\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\x4f\x0e"
    if PACKAGE in "091V"
    else b"\xff\xff\xfb\xff\xff\xff\x04\x00\x00\x00\x03\x08"
    if PACKAGE in "098R"
    else b"\xff\xff\xfb\xff\xff\xff\xff\xff\xff\xff\x4f\x0e"
    if PACKAGE in "098V"
    else b"\xff\x66\x02\x00\x00\x00\x00\x00\x00\x00\x03"
    if PACKAGE in "030F 031F"
    else b"\xff\x67\xe3\x00\x00\x00\x00\x00\x00\x00\x03"
    if PACKAGE in "031E 038E"
    else b"\xff\xff\xff\x01\x00\x00\x00\x00\x00\x00\x03"
    if PACKAGE in "031K 051K"
    else b"\xff\xff\xfb\xff\x00\xe0\x00\x00\x00\x00\xc3"
    if PACKAGE in "038C 058C"
    else b"\xff\xff\xff\xff\x00\xe0\x00\x00\x00\x00\x03\x08"
    if PACKAGE in "042C 091C"
    else b"\xff\xff\xfb\xff\x00\xe0\x00\x00\x00\x00\x03\x08"
    if PACKAGE in "048C 098C"
    else b"\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\x4f\x06"
    if PACKAGE in "071V 072V"
    else b"\xff\xff\xff\xff\xff\xff\x04\x00\x00\x00\xf3"
    if PACKAGE in "051R" or PART in "030R8"
    else b"\xff\xff\xff\xff\x00\xe0\x00\x00\x00\x00\x03"
    if PACKAGE in "070C 071C 072C" or PART in "030CC"
    else b"\xff\xff\xff\xff\xff\xff\x04\x00\x00\x00\x03"
    if PACKAGE in "070R 071R 072R" or PART in "030RC"
    else b"\xff\xff\xff\xff\x00\xe0\x00\x00\x00\x00\xc3"
)
PWR_CLEARING = 0x4000_7000
PWR_CLEARING_CSBF = 8
PWR_CR1 = 0x4000_7000
PWR_CR1_CWUF = 4
PWR_CR1_DBP = 0x100
PWR_CR1_PDDS = 2
PWR_CR3_SDEN = 0
PWR_GATE = 0x1C1C
PWR_STANDBY = 0x4000_7004
PWR_STANDBY_SBF = 2
RCC = 0x4002_1000
RCC_BDCR = 0x4002_1020
RCC_BDCR_BDRST = 0x1_0000
RCC_BDCR_LSEON = 1
RCC_BDCR_LSERDY = 2
RCC_BDCR_RTCEN = 0x8000
RCC_BDCR_RTCSEL = 0x300
RCC_CFGR = 0x4002_1004
RCC_CFGR2 = 0x4002_102C
RCC_CFGR2_PREDIV = 0xF
RCC_CFGR2_PREDIV1SRC = 0
RCC_CFGR_ADCPRE = 0x4000
RCC_CFGR_HPRE = 0xF0
RCC_CFGR_PLLMUL = 0x3C_0000
RCC_CFGR_PLLSRC = 0x1_8000 if LINE in "042 048 070 071 072 078 091 098" or PART in "030CC 030RC" else 0x1_0000
RCC_CFGR_PLLXTPRE = 0x2_0000
RCC_CFGR_PPRE1 = 0x700
RCC_CFGR_PPRE2 = 0x700
RCC_CFGR_SW = 3
RCC_CFGR_SWS = 0xC
RCC_CR = 0x4002_1000
RCC_CR_HSEBYP = 0x4_0000
RCC_CR_HSEON = 0x1_0000
RCC_CR_HSERDY = 0x2_0000
RCC_CR_HSION = 1
RCC_CR_HSIRDY = 2
RCC_CR_PLLON = 0x100_0000
RCC_CR_PLLRDY = 0x200_0000
RCC_CSR = 0x4002_1024
RCC_CSR_LSION = 1
RCC_CSR_LSIRDY = 2
RCC_RSR = 0x4002_1024
RCC_RSR_BORRSTF = 0
RCC_RSR_IWDGRSTF = 0x2000_0000
RCC_RSR_PORRSTF = 0x800_0000
RCC_RSR_RMVF = 0x100_0000
RCC_RSR_SFTRSTF = 0x1000_0000
RCC_RSR_WWDGRSTF = 0x4000_0000
RCC_VERSION = "f0"
RNG_GATE = 0
RTC_CR = 0x4000_2808
RTC_CR_BKP = 0x4_0000
RTC_CR_FMT = 0x40
RTC_CR_WUCKSEL = 7
RTC_CR_WUTE = 0x400 if LINE in "071 072 078 091 098" or PACKAGE in "070R" or PART in "030CC 030RC 070CB" else 0
RTC_CR_WUTIE = 0x4000
RTC_DR = 0x4000_2804
RTC_DR_WDU = 0xE000
RTC_GATE = 0
RTC_ISR = 0x4000_280C
RTC_ISR_INIT = 0x80
RTC_ISR_INITF = 0x40
RTC_ISR_RSF = 0x20
RTC_ISR_WUTF = 0x400
RTC_ISR_WUTWF = 4
RTC_PRER = 0x4000_2810
RTC_PRER_PREDIV_A = 0x7F_0000
RTC_PRER_PREDIV_S = 0x7FFF
RTC_SCR = 0
RTC_SSR = 0x4000_2828
RTC_TR = 0x4000_2800
RTC_VERSION = "v2"
RTC_WPR = 0x4000_2824
RTC_WUTR = 0x4000_2814
SPI_CR1 = 0
SPI_CR1_BR = 0x38
SPI_CR1_CPHA = 1
SPI_CR1_CPOL = 2
SPI_CR1_LSBFIRST = 0x80
SPI_CR1_MSTR = 4
SPI_CR1_SPE = 0x40
SPI_CR1_SSI = 0x100
SPI_CR1_SSM = 0x200
SPI_CR2 = 4
SPI_CR2_DS = 0xF00
SPI_CR2_FRXTH = 0x1000
SPI_DR = 0xC
SPI_IDS = (
    6
    if LINE in "071 072 078 091 098"
    or PACKAGE in "030R 042C 048C 051R 058C 058R 070R"
    or PART in "030C8 030CC 051C8 070CB"
    else 2
)
SPI_SR = 8
SPI_SR_BSY = 0x80
SPI_SR_FTLVL = 0x1800
SPI_SR_RXNE = 1
SPI_SR_TXE = 2
SPI_VERSION = "v3"
SYSCFG_CFGR1 = 0x4001_0000
SYSCFG_CFGR1_PA11_PA12_RMP = 0x10
SYSCFG_EXTICR = 0x4001_0008
SYSCFG_GATE = 0x1800
TIMERS_WITH_BREAK = (
    0x3_0002 if LINE in "031 038 042 048" or PACKAGE in "030F 030K 070F" or PART in "030C6 070C6" else 0x3_8002
)
TIM_ARR = 0x2C
TIM_BDTR = 0x44
TIM_BDTR_MOE = 0x8000
TIM_CCER = 0x20
TIM_CCER_CCE = 1
TIM_CCMR = 0x18
TIM_CCMR_OCM = 0x70
TIM_CCMR_OCPE = 8
TIM_CCR = 0x34
TIM_CR1 = 0
TIM_CR1_ARPE = 0x80
TIM_CR1_CEN = 1
TIM_DIER = 0xC
TIM_DIER_UIE = 1
TIM_EGR = 0x14
TIM_EGR_UG = 1
TIM_PSC = 0x28
TIM_SR = 0x10
UART_IDS = (
    0x1FE
    if PACKAGE in "091R 091V 098R 098V"
    else 0x7E
    if PACKAGE in "091C 098C" or PART in "030CC 030RC"
    else 0x1E
    if LINE in "071 072 078" or PACKAGE in "070R" or PART in "070CB"
    else 2
    if LINE in "031 038" or PACKAGE in "030F 030K" or PART in "030C6 051C4 051K4 051R4"
    else 6
)
UID = 0x1FFF_F7AC
USART_BRR = 0xC
USART_CR1 = 0
USART_CR1_M0 = 0x1000
USART_CR1_M1 = 0x1000_0000 if LINE in "042 048 070 071 072 078 091 098" or PART in "030CC 030RC" else 0
USART_CR1_PCE = 0x400
USART_CR1_PS = 0x200
USART_CR1_RE = 4
USART_CR1_RXNEIE = 0x20
USART_CR1_TE = 8
USART_CR1_UE = 1
USART_CR2 = 4
USART_CR2_RXINV = 0x1_0000
USART_CR2_STOP = 0x3000
USART_CR2_TXINV = 0x2_0000
USART_CR3 = 8
USART_CR3_CTSE = 0x200
USART_CR3_RTSE = 0x100
USART_ICR = 0x20
USART_ISR = 0x1C
USART_ISR_FE = 2
USART_ISR_NE = 4
USART_ISR_ORE = 8
USART_ISR_PE = 1
USART_ISR_RXNE = 0x20
USART_ISR_TC = 0x40
USART_ISR_TXE = 0x80
USART_PRESC = 0
USART_RDR = 0x24
USART_TDR = 0x28
USART_VERSION = "v3"
UART_PINS = (
    b"1iAA1 1oA91 2cA01 2iA31 2oA21 2oAE1 2rA11 ~~~~~ "
    if PACKAGE in "042F"
    else b"1cAB1 1iAA1 1iB70 1oA91 1oB60 1rAC1 2cA01 2cD30 2iA31 2iAF1 2iD60 2oA21 2oAE1 2oD50 2rA11 2rD40 3cA64 "
    b"3cBD4 3cDB0 3iBB4 3iC51 3iCB1 3iD90 3oBA4 3oC41 3oCA1 3oD80 3rB14 3rBE4 3rD21 3rDC0 4cB74 4iA14 4iCB0 "
    b"4oA04 4oCA0 4rAF4 ~~~~~ "
    if PACKAGE in "071V 072V 078V"
    else b"1cA01 1cAB1 1iA31 1iAA1 1iAF1 1iB70 1oA21 1oA91 1oAE1 1oB60 1rA11 1rAC1 ~~~~~ "
    if LINE in "031 038" or PACKAGE in "030F 030K" or PART in "030C6"
    else b"1cAB1 1iAA1 1iB70 1oA91 1oB60 1rAC1 2cA01 2cD30 2iA31 2iAF1 2iD60 2oA21 2oAE1 2oD50 2rA11 2rD40 3cA64 "
    b"3cBD4 3cDB0 3iBB4 3iC51 3iCB1 3iD90 3oBA4 3oC41 3oCA1 3oD80 3rB14 3rBE4 3rD21 3rDC0 4cB74 4iA14 4iCB0 "
    b"4iE91 4oA04 4oCA0 4oE81 4rAF4 5iB44 5iD22 5iEB1 5oB34 5oCC2 5oEA1 5rB54 5rE71 6iA55 6iC12 6iFA1 6oA45 "
    b"6oC02 6oF91 6rF32 7iC11 7iC71 7iF31 7oC01 7oC61 7oF21 7rDF2 7rF22 8iC32 8iC91 8iDE0 8oC22 8oC81 8oDD0 "
    b"8rDC2 ~~~~~ "
)
SPI_PINS = (
    b"1iA60 1iB40 1iBE0 1kA50 1kB30 1kBD0 1oA70 1oB50 1oBF0 ~~~~~ "
    if PACKAGE in "031C 038C" or PART in "030C6"
    else b"1iA60 1iB40 1kA50 1kB30 1oA70 1oB50 2iBE0 2kBD0 2oBF0 ~~~~~ "
    if PACKAGE in "051R 058C 058R" or PART in "030C8 030R8 051C8"
    else b"1iA60 1iB40 1iEE1 1kA50 1kB30 1kED1 1oA70 1oB50 1oEF1 2iBE0 2iC21 2iD31 2kBA5 2kBD0 2kD11 2oBF0 2oC31 "
    b"2oD41 ~~~~~ "
)
I2C_PINS = (
    b"1dAA4 1dB71 1dF01 1kA94 1kAB5 1kB61 1kB81 1kF11 ~~~~~ "
    if PACKAGE in "042F 042G 048G 070F"
    else b"1dAA4 1dAC5 1dB71 1dB91 1dBB1 1dBE0 1dF01 1kA94 1kAB5 1kB61 1kB81 1kBA1 1kBD0 1kF11 ~~~~~ "
    if PACKAGE in "042C 042K 042T 048C 048T"
    else b"1dB71 1dB91 1kB61 1kB81 2dBB1 2dF70 2kBA1 2kF60 ~~~~~ "
    if LINE in "051 058" or PART in "030C8 030R8"
    else b"1dAA4 1dB71 1dB91 1dF01 1kA94 1kB61 1kB81 1kF11 2dAC5 2dBB1 2dBE5 2kAB5 2kBA1 2kBD5 ~~~~~ "
    if LINE in "091 098" or PART in "030CC 030RC 070C6"
    else b"1dB71 1dB91 1kB61 1kB81 2dBB1 2dBE5 2kBA1 2kBD5 ~~~~~ "
    if LINE in "071 072 078" or PACKAGE in "070R" or PART in "070CB"
    else b"1dAA4 1dB71 1dB91 1dBB1 1dF70 1kA94 1kB61 1kB81 1kBA1 1kF60 ~~~~~ "
)
PWM_PINS = (
    b"A0212 A1222 A2232 A3242 A4E14 A5212 A6311 A6G15 A7321 A7E14 A8112 A9122 AA132 AB142 AF212 B0331 B1341 "
    b"B1E10 B3222 B4311 B5321 B8G12 BA232 BB242 ~~~~~ "
    if LINE in "031 038 042 048"
    else b"A0212 A1222 A2232 A2F10 A3242 A3F20 A4E14 A5212 A6311 A6G15 A7321 A7E14 A7H15 A8112 A9122 AA132 AB142 "
    b"AF212 B0331 B1341 B1E10 B3222 B4311 B5321 B8G12 B9H12 BA232 BB242 BEF11 BFF21 C6310 C7320 C8330 C9340 "
    b"E0G10 E1H10 E3310 E4320 E5330 E6340 E9110 EB120 ED130 EE140 F9F10 FAF20 ~~~~~ "
    if LINE in "051 058 071 072 078 091 098"
    else b"A4E14 A6311 A6G15 A7321 A7E14 A8112 A9122 AA132 AB142 B0331 B1341 B1E10 B4311 B5321 B8G12 ~~~~~ "
    if PACKAGE in "030F 030K 070F" or PART in "030C6 070C6"
    else b"A2F10 A3F20 A4E14 A6311 A6G15 A7321 A7E14 A7H15 A8112 A9122 AA132 AB142 B0331 B1341 B1E10 B4311 B5321 "
    b"B8G12 B9H12 BEF11 BFF21 C6310 C7320 C8330 C9340 ~~~~~ "
)
ADC_PINS = b"A0100 A1110 A2120 A3130 A4140 A5150 A6160 A7170 B0180 B1190 C01A0 C11B0 C21C0 C31D0 C41E0 C51F0 ~~~~~ "


def uart_address(id: int) -> int:
    if id == 1:
        return 0x4001_3800
    if id == 2:
        return 0x4000_4400
    if id == 3:
        return 0x4000_4800
    if id == 4:
        return 0x4000_4C00
    if id == 5:
        return 0x4000_5000
    if id == 6:
        return 0x4001_1400
    if id == 7:
        return 0x4001_1800
    return 0x4001_1C00


def uart_wiring(id: int) -> tuple[int, int, int, int]:
    if id == 1:
        return (0x180E, 2, 27, 0)
    if id == 2:
        return (0x1C11, 1, 28, 0)
    if id == 3:
        return (0x1C12, 1, 29, 0)
    if id == 4:
        return (0x1C13, 1, 29, 0)
    if id == 5:
        return (0x1C14, 1, 29, 0)
    if id == 6:
        return (0x1805, 2, 29, 0)
    if id == 7:
        return (0x1806, 2, 29, 0)
    return (0x1807, 2, 29, 0)


def spi_address(id: int) -> int:
    if id == 1:
        return 0x4001_3000
    return 0x4000_3800


def spi_wiring(id: int) -> tuple[int, int, int, int]:
    if id == 1:
        return (0x180C, 2, 0, 0)
    return (0x1C0E, 1, 0, 0)


def i2c_address(id: int) -> int:
    if id == 1:
        return 0x4000_5400
    return 0x4000_5800


def i2c_wiring(id: int) -> tuple[int, int, int, int]:
    if id == 1:
        return (0x1C15, 1, 0, 0)
    return (0x1C16, 1, 0, 0)


def timer_address(id: int) -> int:
    if id == 1:
        return 0x4001_2C00
    if id == 2:
        return 0x4000_0000
    if id == 3:
        return 0x4000_0400
    if id == 6:
        return 0x4000_1000
    if id == 7:
        return 0x4000_1400
    if id == 14:
        return 0x4000_2000
    if id == 15:
        return 0x4001_4000
    if id == 16:
        return 0x4001_4400
    return 0x4001_4800


def timer_wiring(id: int) -> tuple[int, int, int, int]:
    if id == 1:
        return (0x180B, 2, 13, 0)
    if id == 2:
        return (0x1C00, 1, 15, 0)
    if id == 3:
        return (0x1C01, 1, 16, 0)
    if id == 6:
        return (0x1C04, 1, 17, 0)
    if id == 7:
        return (0x1C05, 1, 18, 0)
    if id == 14:
        return (0x1C08, 1, 19, 0)
    if id == 15:
        return (0x1810, 2, 20, 0)
    if id == 16:
        return (0x1811, 2, 21, 0)
    return (0x1812, 2, 22, 0)


def adc_address(id: int) -> int:
    return 0x4001_2400


def adc_wiring(id: int) -> tuple[int, int, int, int]:
    return (0x1809, 2, 0, 0)
