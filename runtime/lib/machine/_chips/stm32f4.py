"""The STM32F4 family. scripts/chips/stm32.py makes this file and explains it.

The facts are from the crate stm32-metapac 21.0.0 (MIT or Apache-2.0), which has them from STMicroelectronics.
"""

from _xc.board import CHIP
from machine._ports import stm32

LINE = CHIP[6:9]
PACKAGE = CHIP[6:10]
PART = CHIP[6:11]
IS_KNOWN = CHIP[10:] != "" and PACKAGE in (
    "401C 401R 401V 405O 405R 405V 405Z 407I 407V 407Z 410C 410R 410T 411C 411R 411V "
    "412C 412R 412V 412Z 413C 413M 413R 413V 413Z 415O 415R 415V 415Z 417I 417V 417Z "
    "423C 423M 423R 423V 423Z 427A 427I 427V 427Z 429A 429B 429I 429N 429V 429Z 437A "
    "437I 437V 437Z 439A 439B 439I 439N 439V 439Z 446M 446R 446V 446Z 469A 469B 469I "
    "469N 469V 469Z 479A 479B 479I 479N 479V 479Z"
)
port = stm32 if IS_KNOWN else None

ADC_BATTERY = 0x32
ADC_CCR = 4
ADC_CCR_ADCPRE = 0x3_0000
ADC_CCR_TSVREFE = 0x80_0000
ADC_CCR_VBATE = 0x40_0000
ADC_CCR_VBATEN = 0
ADC_CR2 = 8
ADC_CR2_ADON = 1
ADC_CR2_EXTSEL = 0xF00_0000
ADC_CR2_SWSTART = 0x4000_0000
ADC_CR_ADVREGEN = 0
ADC_DR = 0x4C
ADC_REFERENCE = 0x31
ADC_SMPR1 = 0xC
ADC_SMPR2 = 0x10
ADC_SQR1 = 0x2C
ADC_SQR1_SQ = 0x1F
ADC_SQR3 = 0x34
ADC_SR = 0
ADC_SR_EOC = 2
ADC_TEMPERATURE = 0x30 if LINE in "401 405 407 410 415 417" else 0x32
ADC_VERSION = "v2"
ALARM_IS_WIDE = (
    False
    if LINE in "410"
    or PACKAGE
    in (
        "405O 407I 412Z 413Z 415O 417I 423Z 427A 427I 429A 429B 429I 429N 437A 437I 439A "
        "439B 439I 439N 469A 469B 469I 469N 479A 479B 479I 479N"
    )
    else True
)
ALARM_TIMER = (
    6
    if LINE in "410"
    or PACKAGE
    in (
        "405O 407I 412Z 413Z 415O 417I 423Z 427A 427I 429A 429B 429I 429N 437A 437I 439A "
        "439B 439I 439N 469A 469B 469I 469N 479A 479B 479I 479N"
    )
    else 5
)
DMA1_GATE = 0x3015
EXTI_FTSR = 0x4001_3C0C
EXTI_IMR = 0x4001_3C00
EXTI_INTERRUPTS = b"\x06\x07\x08\x09\x0a\x17\x17\x17\x17\x17\x28\x28\x28\x28\x28\x28"
EXTI_PR = 0x4001_3C14
EXTI_RTSR = 0x4001_3C08
EXTI_VERSION = "v1"
FLASH_ACR = 0x4002_3C00
FLASH_ACR_DCEN = 0x400
FLASH_ACR_ICEN = 0x200
FLASH_ACR_LATENCY = 0xF
FLASH_ACR_PRFTBE = 0
FLASH_ACR_PRFTEN = 0x100
GPIOA = 0x4002_0000
GPIOA_GATE = 0x3000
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
I2C_CCR = 0x1C
I2C_CCR_CCR = 0xFFF
I2C_CCR_F_S = 0x8000
I2C_CR1 = 0
I2C_CR1_ACK = 0x400
I2C_CR1_PE = 1
I2C_CR1_POS = 0x800
I2C_CR1_START = 0x100
I2C_CR1_STOP = 0x200
I2C_CR1_SWRST = 0x8000
I2C_CR2 = 4
I2C_DR = 0x10
I2C_IDS = 6 if LINE in "410" else 0xE
I2C_OAR1 = 8
I2C_SR1 = 0x14
I2C_SR1_ADDR = 2
I2C_SR1_AF = 0x400
I2C_SR1_ARLO = 0x200
I2C_SR1_BTF = 4
I2C_SR1_RXNE = 0x40
I2C_SR1_START = 1
I2C_SR1_TXE = 0x80
I2C_SR2 = 0x18
I2C_SR2_BUSY = 2
I2C_SR2_MSL = 1
I2C_TRISE = 0x20
I2C_VERSION = "v1"
IWDG_KR = 0x4000_3000
IWDG_PR = 0x4000_3004
IWDG_RLR = 0x4000_3008
IWDG_SR = 0x4000_300C
IWDG_SR_PVU = 1
IWDG_SR_RVU = 2
LPUART_IDS = 0
PINS = (
    b"\xff\xff\xff\xff\xff\xff\x00\x00\x00\x00\x00\x00\x00\x00\x03"
    if PACKAGE in "410R"
    else b"\x2d\xf1\xfc\x15\x00\xe0\x00\x00\x00\x00\x00\x00\x00\x00\x03"
    if PACKAGE in "410T"
    else b"\xff\xff\xff\xf7\xdd\xff\xd7\x38\x9c\x07\x00\x00\x00\x00\x03"
    if PACKAGE in "446M"
    else b"\xff\xff\xff\xf7\xff\xff\xff\xff\xff\xff\x00\x00\x00\x00\x03"
    if PACKAGE in "446V"
    else b"\xff\xff\xff\xff\xcd\xff\xf7\xdf\x80\xff\x00\x00\x00\x00\x03\x00\x03"
    if PACKAGE in "405O 415O"
    else b"\xff\xff\xff\xff\xff\xff\x04\x00\x00\x00\x00\x00\x00\x00\x03"
    if PACKAGE in "405R 415R"
    else b"\xff\xff\xff\xf7\xff\xff\x05\x06\x00\xfe\x00\x00\x00\x00\x03"
    if PACKAGE in "413M 423M"
    else b"\xff\xff\xff\xff\xc3\xff\xff\xff\xff\xff\x3f\xfc\xff\xbf\x3f\xff\xff\x0e"
    if PACKAGE in "469A 479A"
    else b"\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\x00\xfb\x0f"
    if PACKAGE in "469I 479I"
    else b"\xff\xff\xff\xff\xcf\xff\xff\xc7\x84\xff\x00\x00\x00\x00\x03"
    if PACKAGE in "469V 479V"
    else b"\xff\xff\xff\xff\xff\xff\x7f\xdf\xff\xff\x3f\xfc\xff\x9f\x03"
    if PACKAGE in "469Z 479Z"
    else b"\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\x3f\xfc\xf7\x9d\xff\xff\xff\x06"
    if PACKAGE in "427A 429A 437A 439A"
    else b"\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff"
    if PACKAGE in "429B 429N 439B 439N"
    else b"\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\x3f\xf0\xf8"
    if PACKAGE in "469B 469N 479B 479N"
    else b"\xff\xff\xff\xf7\x00\xe0\x00\x00\x00\x00\x00\x00\x00\x00\x03"
    if PACKAGE in "401C 410C 411C 412C 413C 423C"
    else b"\xff\xff\xff\xf7\xff\xff\x04\x00\x00\x00\x00\x00\x00\x00\x03"
    if PACKAGE in "401R 411R 412R 413R 423R 446R"
    else b"\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\x0f"
    if PACKAGE in "407I 417I 427I 429I 437I 439I"
    else b"\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\x03"
    if PACKAGE in "405Z 407Z 412Z 413Z 415Z 417Z 423Z 427Z 429Z 437Z 439Z 446Z"
    else b"\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\x00\x00\x00\x00\x03"
)
PWR_CLEARING = 0x4000_7000
PWR_CLEARING_CSBF = 8
PWR_CR1 = 0x4000_7000
PWR_CR1_CWUF = 4
PWR_CR1_DBP = 0x100
PWR_CR1_ODEN = 0x1_0000
PWR_CR1_ODSWEN = 0x2_0000
PWR_CR1_PDDS = 2
PWR_CR1_VOS = 0xC000
PWR_CR3_SDEN = 0
PWR_CSR1 = 0x4000_7004
PWR_CSR1_ODRDY = 0x1_0000
PWR_CSR1_ODSWRDY = 0x2_0000
PWR_CSR1_VOSRDY = 0x4000
PWR_GATE = 0x401C
PWR_STANDBY = 0x4000_7004
PWR_STANDBY_SBF = 2
RCC = 0x4002_3800
RCC_BDCR = 0x4002_3870
RCC_BDCR_BDRST = 0x1_0000
RCC_BDCR_LSEON = 1
RCC_BDCR_LSERDY = 2
RCC_BDCR_RTCEN = 0x8000
RCC_BDCR_RTCSEL = 0x300
RCC_CFGR = 0x4002_3808
RCC_CFGR2 = 0
RCC_CFGR2_PREDIV1SRC = 0
RCC_CFGR_HPRE = 0xF0
RCC_CFGR_PPRE1 = 0x1C00
RCC_CFGR_PPRE2 = 0xE000
RCC_CFGR_SW = 3
RCC_CFGR_SWS = 0xC
RCC_CR = 0x4002_3800
RCC_CR_HSEBYP = 0x4_0000
RCC_CR_HSEON = 0x1_0000
RCC_CR_HSERDY = 0x2_0000
RCC_CR_HSION = 1
RCC_CR_HSIRDY = 2
RCC_CR_PLLON = 0x100_0000
RCC_CR_PLLRDY = 0x200_0000
RCC_CSR = 0x4002_3874
RCC_CSR_LSION = 1
RCC_CSR_LSIRDY = 2
RCC_PLLCFGR = 0x4002_3804
RCC_PLLCFGR_PLLM = 0x3F
RCC_PLLCFGR_PLLN = 0x7FC0
RCC_PLLCFGR_PLLP = 0x3_0000
RCC_PLLCFGR_PLLQ = 0xF00_0000
RCC_PLLCFGR_PLLR = 0x7000_0000
RCC_PLLCFGR_PLLSRC = 0x40_0000
RCC_RSR = 0x4002_3874
RCC_RSR_BORRSTF = 0x200_0000
RCC_RSR_IWDGRSTF = 0x2000_0000
RCC_RSR_PORRSTF = 0x800_0000
RCC_RSR_RMVF = 0x100_0000
RCC_RSR_SFTRSTF = 0x1000_0000
RCC_RSR_WWDGRSTF = 0x4000_0000
RCC_VERSION = "f4"
RNG_CR = 0x4008_0000 if LINE in "410" else 0x5006_0800
RNG_CR_RNGEN = 4
RNG_DR = 0x4008_0008 if LINE in "410" else 0x5006_0808
RNG_GATE = 0x301F if LINE in "410" else 0 if LINE in "401 411 446" else 0x3406
RNG_SR = 0x4008_0004 if LINE in "410" else 0x5006_0804
RNG_SR_CEIS = 0x20
RNG_SR_DRDY = 1
RNG_SR_SEIS = 0x40
RTC_CR = 0x4000_2808
RTC_CR_BKP = 0x4_0000
RTC_CR_FMT = 0x40
RTC_CR_WUCKSEL = 7
RTC_CR_WUTE = 0x400
RTC_CR_WUTIE = 0x4000
RTC_DR = 0x4000_2804
RTC_DR_WDU = 0xE000
RTC_GATE = 0x400A if LINE in "410 412 413 423" else 0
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
SPI_DR = 0xC
SPI_IDS = (
    2
    if PACKAGE in "410T"
    else 0x26
    if PACKAGE in "410C 410R"
    else 0x5E
    if PACKAGE in "469A 479A"
    else 0xE
    if LINE in "405 407 415 417" or PACKAGE in "401C 401R 446R"
    else 0x3E
    if LINE in "411 412 413 423" or PACKAGE in "427A 429A 437A 439A"
    else 0x1E
    if PACKAGE in "401V 427V 429V 437V 439V 446M 446V 446Z 469V 469Z 479V 479Z"
    else 0x7E
)
SPI_SR = 8
SPI_SR_BSY = 0x80
SPI_SR_RXNE = 1
SPI_SR_TXE = 2
SPI_VERSION = "v2"
SYSCFG_EXTICR = 0x4001_3808
SYSCFG_GATE = 0x440E
TIMERS_WITH_BREAK = 2 if LINE in "401 410 411" else 0x102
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
    0x4E
    if LINE in "412"
    else 6
    if PACKAGE in "410T"
    else 0xF6
    if PACKAGE in "413C 423C"
    else 0x7E
    if LINE in "405 407 415 417 446"
    else 0x7FE
    if PACKAGE in "413V 413Z 423V 423Z"
    else 0xFE
    if PACKAGE in "413M 413R 423M 423R 469V 479V"
    else 0x46
    if LINE in "401 411" or PACKAGE in "410C 410R"
    else 0x1FE
)
UID = 0x1FFF_7A10
USART_BRR = 8
USART_CR1 = 0xC
USART_CR1_M0 = 0x1000
USART_CR1_M1 = 0
USART_CR1_PCE = 0x400
USART_CR1_PS = 0x200
USART_CR1_RE = 4
USART_CR1_RXNEIE = 0x20
USART_CR1_TE = 8
USART_CR1_UE = 0x2000
USART_CR2 = 0x10
USART_CR2_STOP = 0x3000
USART_CR3 = 0x14
USART_CR3_CTSE = 0x200
USART_CR3_RTSE = 0x100
USART_ISR = 0
USART_ISR_FE = 2
USART_ISR_NE = 4
USART_ISR_ORE = 8
USART_ISR_PE = 1
USART_ISR_RXNE = 0x20
USART_ISR_TC = 0x40
USART_ISR_TXE = 0x80
USART_PRESC = 0
USART_RDR = 4
USART_TDR = 4
USART_VERSION = "v2"
UART_PINS = (
    b"1cAB7 1iAA7 1iB77 1oA97 1oB67 1rAC7 2cA07 2cD37 2iA37 2iD67 2oA27 2oD57 2rA17 2rD47 3cBD7 3cDB7 3iBB7 "
    b"3iC57 3iCB7 3iD97 3oBA7 3oCA7 3oD87 3rBE7 3rDC7 4cB08 4iA18 4iCB8 4oA08 4oCA8 4rAF8 5cC97 5iD28 5iE78 "
    b"5oCC8 5oE88 5rC87 6cGD8 6cGF8 6iC78 6iG98 6oC68 6oGE8 6rG88 6rGC8 ~~~~~ "
    if LINE in "446"
    else b"1cAB7 1iAA7 1iB77 1oA97 1oB67 1rAC7 2cA07 2cD37 2iA37 2iD67 2oA27 2oD57 2rA17 2rD47 6iAC8 6iC78 6oAB8 "
    b"6oC68 ~~~~~ "
    if LINE in "401"
    else b"1cAB7 1iAA7 1iB37 1iB77 1oA97 1oAF7 1oB67 1rAC7 2cA07 2iA37 2oA27 2rA17 3oBA7 6iAC8 6oAB8 ~~~~~ "
    if PACKAGE in "412C"
    else b"1cAB7 1iAA7 1iB77 1oA97 1oB67 1rAC7 2cA07 2cD37 2iA37 2iD67 2oA27 2oD57 2rA17 2rD47 3cBD7 3cDB7 3iBB7 "
    b"3iCB7 3iD97 3oBA7 3oCA7 3oD87 3rBE7 3rDC7 4iA18 4iCB8 4oA08 4oCA8 5iD28 5oCC8 6cGD8 6cGF8 6iC78 6iG98 "
    b"6oC68 6oGE8 6rG88 6rGC8 7iE78 7iF68 7oE88 7oF78 8iE08 8oE18 ~~~~~ "
    if LINE in "405 407 415 417 427 429 437 439 469 479"
    else b"1cAB7 1iAA7 1iB37 1iB77 1oA97 1oAF7 1oB67 1rAC7 2cA07 2cD37 2iA37 2iD67 2oA27 2oD57 2rA17 2rD47 3cBD8 "
    b"3cDB7 3iBB7 3iC57 3iCB7 3iD97 3oBA7 3oCA7 3oD87 3rBE7 3rDC7 4iA18 4iABB 4iCB8 4iD0B 4oA08 4oACB 4oD1B "
    b"4oDA8 5iB5B 5iB8B 5iBCB 5iD28 5oB6B 5oB9B 5oBDB 5oCC8 6cGD8 6cGF8 6iAC8 6iC78 6iG98 6oAB8 6oC68 6oGE8 "
    b"6rG88 6rGC8 7iA88 7iB38 7iE78 7iF68 7oAF8 7oB48 7oE88 7oF78 8iE08 8iF88 8oE18 8oF98 9iDEB 9iG0B 9oDFB "
    b"9oG1B AiE2B AiGBB AoE3B AoGCB ~~~~~ "
)
SPI_PINS = (
    b"1iA65 1iB45 1kA55 1kB35 1oA75 1oB55 2iBE5 2iC25 2kA95 2kBA5 2kBD5 2kC75 2kD35 2oBF5 2oC17 2oC35 3iB46 "
    b"3iCB6 3kB36 3kCA6 3oB07 3oB27 3oB56 3oC15 3oCC6 3oD06 3oD65 4iD05 4iE55 4iED5 4iGC6 4kE25 4kEC5 4kGB6 "
    b"4oE65 4oEE5 4oGD6 ~~~~~ "
    if LINE in "446"
    else b"1iA65 1iB45 1kA55 1kB35 1oA75 1oB55 2iBE5 2iC25 2iI25 2kA95 2kBA5 2kBD5 2kD35 2kI15 2oBF5 2oC15 2oC35 "
    b"2oI35 3iB46 3iCB6 3kB36 3kCA6 3oB56 3oCC6 3oD65 4iE55 4iED5 4kE25 4kEC5 4oE65 4oEE5 5iF85 5iH75 5kF75 "
    b"5kH65 5oF95 5oFB5 6iGC5 6kGD5 6oGE5 ~~~~~ "
    if LINE in "469 479"
    else b"1iA65 1iB45 1kA55 1kB35 1oA75 1oB55 2iAC5 2iBE5 2iC25 2kA95 2kBA5 2kBD5 2kC75 2kD35 2oAA5 2oBF5 2oC35 "
    b"3iB46 3iCB6 3kB36 3kBC7 3kCA6 3oB56 3oCC6 3oD65 4iAB6 4iE55 4iED5 4kBD6 4kE25 4kEC5 4oA15 4oE65 4oEE5 "
    b"5iAC6 5iE56 5iED6 5kB06 5kE26 5kEC6 5oAA6 5oB86 5oE66 5oEE6 ~~~~~ "
    if LINE in "413 423" or PACKAGE in "410T"
    else b"1iA65 1iB45 1kA55 1kB35 1oA75 1oB55 2iBE5 2iC25 2kBA5 2kBD5 2kC75 2kD35 2oBF5 2oC35 3iB46 3iCB6 3kB36 "
    b"3kBC7 3kCA6 3oB56 3oCC6 3oD65 4iAB6 4iE55 4iED5 4kBD6 4kE25 4kEC5 4oA15 4oE65 4oEE5 5iAC6 5iE56 5iED6 "
    b"5kB06 5kE26 5kEC6 5oAA6 5oB86 5oE66 5oEE6 ~~~~~ "
    if LINE in "411 412" or PACKAGE in "410C 410R"
    else b"1iA65 1iB45 1kA55 1kB35 1oA75 1oB55 2iBE5 2iC25 2iI25 2kBA5 2kBD5 2kD35 2kI15 2oBF5 2oC35 2oI35 3iB46 "
    b"3iCB6 3kB36 3kCA6 3oB56 3oCC6 3oD65 4iE55 4iED5 4kE25 4kEC5 4oE65 4oEE5 5iF85 5iH75 5kF75 5kH65 5oF95 "
    b"5oFB5 6iGC5 6kGD5 6oGE5 ~~~~~ "
    if LINE in "401 427 429 437 439" or PACKAGE in "405R 415R"
    else b"1iA65 1iB45 1kA55 1kB35 1oA75 1oB55 2iBE5 2iC25 2iI25 2kBA5 2kBD5 2kI15 2oBF5 2oC35 2oI35 3iB46 3iCB6 "
    b"3kB36 3kCA6 3oB56 3oCC6 ~~~~~ "
)
I2C_PINS = (
    b"1dB74 1dB94 1kB64 1kB84 2dB34 2dBB4 2dCC4 2dF04 2kBA4 2kF14 3dB44 3dC94 3kA84 ~~~~~ "
    if LINE in "446"
    else b"1dB74 1dB94 1kB64 1kB84 2dB39 2dBB4 2kBA4 3dB49 3dC94 3kA84 ~~~~~ "
    if LINE in "401"
    else b"1dB74 1dB94 1kB64 1kB84 2dB39 2dB99 2dBB4 2dF04 2kBA4 2kF14 3dB49 3dB89 3dC94 3kA84 ~~~~~ "
    if LINE in "410 411 412 413 423"
    else b"1dB74 1dB94 1kB64 1kB84 2dBB4 2dF04 2dH54 2kBA4 2kF14 2kH44 3dC94 3dH84 3kA84 3kH74 ~~~~~ "
)
PWM_PINS = (
    b"A0211 A1221 A2231 A2913 A3241 A3923 A5211 A6312 A6D19 A7322 A7E19 A8111 A9121 AA131 AB141 AF211 B0332 "
    b"B1342 B2241 B3221 B4312 B5322 B6412 B7422 B8211 B8432 B8A13 B9221 B9442 B9B13 BA231 BB241 BEC19 BFC29 "
    b"C6312 C6813 C7322 C7823 C8332 C8833 C9342 C9843 DC412 DD422 DE432 DF442 E5913 E6923 E9111 EB121 ED131 "
    b"EE141 F6A13 F7B13 F8D19 F9E19 ~~~~~ "
    if LINE in "446"
    else b"A0512 A1522 A2532 A2913 A3542 A3923 A8111 A9121 AA131 AB141 B9B13 BB542 BC512 C4913 C5923 CA522 CB532 "
    b"CCB13 ~~~~~ "
    if LINE in "410"
    else b"A0211 A1221 A2231 A2913 A3241 A3923 A5211 A6312 A7322 A8111 A9121 AA131 AB141 AF211 B0332 B1342 B3221 "
    b"B4312 B5322 B6412 B7422 B8432 B8A13 B9442 B9B13 BA231 BB241 C6312 C7322 C8332 C9342 DC412 DD422 DE432 "
    b"DF442 E5913 E6923 E9111 EB121 ED131 EE141 ~~~~~ "
    if LINE in "401 411"
    else b"A0211 A0512 A1221 A1522 A2231 A2532 A2913 A3241 A3542 A3923 A5211 A6312 A6D19 A7322 A7E19 A8111 A9121 "
    b"AA131 AB141 AF211 B0332 B1342 B3221 B4312 B5322 B6412 B7422 B8432 B8A13 B9442 B9B13 BA231 BB241 BEC19 "
    b"BFC29 C6312 C6813 C7322 C7823 C8332 C8833 C9342 C9843 DC412 DD422 DE432 DF442 E5913 E6923 E9111 EB121 "
    b"ED131 EE141 F3512 F4522 F5532 F6A13 F7B13 F8D19 F9E19 FA542 ~~~~~ "
    if PACKAGE in "412Z 413Z 423Z"
    else b"A0211 A0512 A1221 A1522 A2231 A2532 A2913 A3241 A3542 A3923 A5211 A6312 A6D19 A7322 A7E19 A8111 A9121 "
    b"AA131 AB141 AF211 B0332 B1342 B3221 B4312 B5322 B6412 B7422 B8432 B8A13 B9442 B9B13 BA231 BB241 BEC19 "
    b"BFC29 C6312 C6813 C7322 C7823 C8332 C8833 C9342 C9843 DC412 DD422 DE432 DF442 E5913 E6923 E9111 EB121 "
    b"ED131 EE141 F6A13 F7B13 F8D19 F9E19 H6C19 H9C29 HA512 HB522 HC532 I0542 I2843 I5813 I6823 I7833 ~~~~~ "
    if PACKAGE
    in (
        "405O 407I 415O 417I 427A 427I 429A 429B 429I 429N 437A 437I 439A 439B 439I 439N "
        "469A 469B 469I 469N 479A 479B 479I 479N"
    )
    else b"A0211 A1221 A2231 A2913 A3241 A3923 A5211 A6312 A6D19 A7322 A7E19 A8111 A9121 AA131 AB141 AF211 B0332 "
    b"B1342 B3221 B4312 B5322 B6412 B7422 B8432 B8A13 B9442 B9B13 BA231 BB241 BEC19 BFC29 C6312 C6813 C7322 "
    b"C7823 C8332 C8833 C9342 C9843 DC412 DD422 DE432 DF442 E5913 E6923 E9111 EB121 ED131 EE141 F6A13 F7B13 "
    b"F8D19 F9E19 ~~~~~ "
)
ADC_PINS = (
    b"A0100 A1110 A2120 A3130 A4140 A5150 A6160 A7170 B0180 B1190 C01A0 C11B0 C21C0 C31D0 C41E0 C51F0 ~~~~~ "
    if PACKAGE in "412Z 413Z 423Z"
    else b"A0100 A1110 A2120 A3130 A4140 A5150 A6160 A7170 B0180 B1190 C01A0 C11B0 C21C0 C31D0 C41E0 C51F0 F3390 "
    b"F43E0 F53F0 F6340 F7350 F8360 F9370 FA380 ~~~~~ "
)


def uart_address(id: int) -> int:
    if id == 1:
        return 0x4001_1000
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
        return 0x4000_7800
    if id == 8:
        return 0x4000_7C00
    if id == 9:
        return 0x4001_1800
    return 0x4001_1C00


def uart_wiring(id: int) -> tuple[int, int, int, int]:
    if id == 1:
        return (0x4404, 2, 37, 0)
    if id == 2:
        return (0x4011, 1, 38, 0)
    if id == 3:
        return (0x4012, 1, 39, 0)
    if id == 4:
        return (0x4013, 1, 52, 0)
    if id == 5:
        return (0x4014, 1, 53, 0)
    if id == 6:
        return (0x4405, 2, 71, 0)
    if id == 7:
        return (0x401E, 1, 82, 0)
    if id == 8:
        return (0x401F, 1, 83, 0)
    if id == 9:
        return (0x4406, 2, 88, 0)
    return (0x4407, 2, 89, 0)


def spi_address(id: int) -> int:
    if id == 1:
        return 0x4001_3000
    if id == 2:
        return 0x4000_3800
    if id == 3:
        return 0x4000_3C00
    if id == 4:
        return 0x4001_3400
    if id == 5:
        return 0x4001_5000
    return 0x4001_5400


def spi_wiring(id: int) -> tuple[int, int, int, int]:
    if id == 1:
        return (0x440C, 2, 0, 0)
    if id == 2:
        return (0x400E, 1, 0, 0)
    if id == 3:
        return (0x400F, 1, 0, 0)
    if id == 4:
        return (0x440D, 2, 0, 0)
    if id == 5:
        return (0x4414, 2, 0, 0)
    return (0x4415, 2, 0, 0)


def i2c_address(id: int) -> int:
    if id == 1:
        return 0x4000_5400
    if id == 2:
        return 0x4000_5800
    return 0x4000_5C00


def i2c_wiring(id: int) -> tuple[int, int, int, int]:
    if id == 1:
        return (0x4015, 1, 0, 0)
    if id == 2:
        return (0x4016, 1, 0, 0)
    return (0x4017, 1, 0, 0)


def timer_address(id: int) -> int:
    if id == 1:
        return 0x4001_0000
    if id == 2:
        return 0x4000_0000
    if id == 3:
        return 0x4000_0400
    if id == 4:
        return 0x4000_0800
    if id == 5:
        return 0x4000_0C00
    if id == 6:
        return 0x4000_1000
    if id == 7:
        return 0x4000_1400
    if id == 8:
        return 0x4001_0400
    if id == 9:
        return 0x4001_4000
    if id == 10:
        return 0x4001_4400
    if id == 11:
        return 0x4001_4800
    if id == 12:
        return 0x4000_1800
    if id == 13:
        return 0x4000_1C00
    return 0x4000_2000


def timer_wiring(id: int) -> tuple[int, int, int, int]:
    if id == 1:
        return (0x4400, 2, 25, 0)
    if id == 2:
        return (0x4000, 1, 28, 0)
    if id == 3:
        return (0x4001, 1, 29, 0)
    if id == 4:
        return (0x4002, 1, 30, 0)
    if id == 5:
        return (0x4003, 1, 50, 0)
    if id == 6:
        return (0x4004, 1, 54, 0)
    if id == 7:
        return (0x4005, 1, 55, 0)
    if id == 8:
        return (0x4401, 2, 44, 0)
    if id == 9:
        return (0x4410, 2, 24, 0)
    if id == 10:
        return (0x4411, 2, 25, 0)
    if id == 11:
        return (0x4412, 2, 26, 0)
    if id == 12:
        return (0x4006, 1, 43, 0)
    if id == 13:
        return (0x4007, 1, 44, 0)
    return (0x4008, 1, 45, 0)


def adc_address(id: int) -> int:
    if id == 1:
        return 0x4001_2000
    if id == 2:
        return 0x4001_2100
    return 0x4001_2200


def adc_wiring(id: int) -> tuple[int, int, int, int]:
    if id == 1:
        return (0x4408, 2, 0, 0)
    if id == 2:
        return (0x4409, 2, 0, 0)
    return (0x440A, 2, 0, 0)


def adc_common_address(id: int) -> int:
    if id == 1:
        return 0x4001_2300
    if id == 2:
        return 0x4001_2300
    return 0x4001_2300
