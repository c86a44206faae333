RAM = 0x2000_0000
LED = 25
INPUT = 2
OUTPUT = 3
UART_ID = 0
# A UART with other pins than its usual ones, and the register that says what its usual TX pin does.
OTHER_UART = (0, 16, 17)
USUAL_TX_REGISTER = 0x4001_4004  # GPIO0_CTRL
I2C_ID = 0
SPI_ID = 1
SELECT = 13
ANALOGUE = 27
