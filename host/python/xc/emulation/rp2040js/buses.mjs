// The UARTs, I2C, SPI and the ADC, as the wiring sees them.

const IO_BANK0 = 0x40014;
const I2C_FUNCTION = 3;
const UARTIFLS = 0x34;
const FIFO_LEVELS = [4, 8, 16, 24, 28];
const RECEIVED = 1 << 4;
const RECEIVE_TIME_OUT = 1 << 6;

export class Buses {
  #channels = [0, 0, 0, 0, Math.round((0.706 / 3.3) * 4095)]; // The last is the thermometer, at 27 degrees.
  #addresses = [new Set(), new Set()];
  #hasSPIDevice = [false, false];

  constructor(link) {
    this.link = link;
  }

  attach(mcu) {
    this.mcu = mcu;
    mcu.adc.channelValues = this.#channels;
    this.#reportI2CPins(mcu);
    for (const bus of [0, 1]) {
      mcu.uart[bus].onByte = (byte) => this.link.record('uart', bus, byte);
      addFifoLevel(mcu.uart[bus], mcu.clock);
      this.#joinI2C(mcu.i2c[bus], bus);
      mcu.spi[bus].onTransmit = (byte) =>
        mcu.spi[bus].completeTransmit(this.#hasSPIDevice[bus] ? this.link.stop({ event: 'spi', bus, byte }) : 0xff);
    }
  }

  feed(bus, byte) {
    if (this.mcu.uart[bus].enabled) this.mcu.uart[bus].feedByte(byte);
  }

  baudRate(bus) {
    const uart = this.mcu.uart[bus];
    return uart.enabled && uart.baudDivider ? uart.baudRate : 0;
  }

  setChannel(channel, fraction) {
    this.#channels[channel] = Math.round(fraction * 4095);
  }

  attachI2C(bus, address) {
    this.#addresses[bus].add(address);
  }

  attachSPI(bus) {
    this.#hasSPIDevice[bus] = true;
  }

  // The controller cannot send an address alone, so drivers do that by hand. Devices must then hear it on the pins.
  #reportI2CPins(mcu) {
    const bank = mcu.peripherals[IO_BANK0];
    const write = bank.writeUint32.bind(bank);
    bank.writeUint32 = (offset, value) => {
      write(offset, value);
      const [number, bus] = [offset >> 3, (offset >> 4) & 1];
      if (offset % 8 === 4 && mcu.gpio[number]?.functionSelect === I2C_FUNCTION && this.#addresses[bus].size > 0) {
        this.link.stop({ event: 'i2c pin', bus, number, is_clock: number % 2 === 1 });
      }
    };
  }

  #joinI2C(i2c, bus) {
    let address, written, first;
    const endMessage = () => {
      if (written?.length) this.link.stop({ event: 'i2c write', bus, address, data: Buffer.from(written).toString('hex') });
      [written, first] = [[], true];
    };
    i2c.onConnect = (target) => {
      endMessage();
      address = target;
      i2c.completeConnect(this.#addresses[bus].has(address));
    };
    i2c.onWriteByte = (byte) => {
      written.push(byte);
      i2c.completeWrite(true);
    };
    i2c.onReadByte = () => {
      const byte = this.link.stop({ event: 'i2c read', bus, address, first });
      first = false;
      i2c.completeRead(byte);
    };
    i2c.onStop = () => {
      endMessage();
      i2c.completeStop();
    };
  }
}

// rp2040js interrupts for every byte. The chip does so at the level in UARTIFLS, or after 32 quiet bit times.
function addFifoLevel(uart, clock) {
  const [read, write, check] = [uart.readUint32, uart.writeUint32, uart.checkInterrupts].map((it) => it.bind(uart));
  let levels = 0x12;
  uart.readUint32 = (offset) => (offset === UARTIFLS ? levels : read(offset));
  uart.writeUint32 = (offset, value) => (offset === UARTIFLS ? (levels = value) : write(offset, value));
  uart.checkInterrupts = () => {
    const count = uart.rxFIFO.itemCount;
    if (count < (uart.fifosEnabled ? FIFO_LEVELS[(levels >> 3) & 7] : 1)) uart.interruptStatus &= ~RECEIVED;
    if (count === 0) uart.interruptStatus &= ~RECEIVE_TIME_OUT;
    check();
  };
  const quiet = clock.createAlarm(() => {
    uart.interruptStatus |= RECEIVE_TIME_OUT;
    uart.checkInterrupts();
  });
  const feed = uart.feedByte.bind(uart);
  uart.feedByte = (byte) => {
    if (uart.fifosEnabled || uart.rxFIFO.empty) feed(byte);
    quiet.schedule(32e9 / uart.baudRate);
  };
}
