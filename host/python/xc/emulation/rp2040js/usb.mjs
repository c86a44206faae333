// The computer at the other end of the USB cable, with rp2040js's driver for a serial port.

const SET_LINE_CODING = 0x20;
const DTR_AND_RTS = 3;
const [SOF_RD, DEV_SOF, FRAME_NANOSECONDS] = [0x48, 1 << 17, 1e6];

export class Usb {
  #isPlugged = false;
  #opens = false;
  #unsent = [];

  constructor(link, rp2040js) {
    Object.assign(this, { link, rp2040js });
  }

  attach(mcu) {
    this.controller = mcu.usbCtrl;
    this.isEnabled = false;
    this.controller.onUSBEnabled = () => (this.isEnabled = true);
    if (this.#isPlugged) this.#enumerate();
  }

  obey({ action, data, value }) {
    const { createSetupPacket, DataDirection, SetupRecipient, SetupType } = this.rp2040js;
    const request = (bRequest, wValue, wLength) => {
      const kind = { dataDirection: DataDirection.HostToDevice, type: SetupType.Class, recipient: SetupRecipient.Interface };
      this.controller.sendSetupPacket(createSetupPacket({ ...kind, bRequest, wValue, wIndex: 0, wLength }));
    };
    if (action === 'plug') {
      [this.#isPlugged, this.#opens] = [true, value];
      this.#enumerate();
    } else if (action === 'send') {
      this.#unsent = this.#unsent.concat([...Buffer.from(data, 'hex')]);
    } else if (action === 'open') {
      request(0x22, value ? DTR_AND_RTS : 0, 0);
    } else {
      // The rate, then one stop bit, no parity and eight bits.
      this.controlData = Uint8Array.of(value, value >> 8, value >> 16, value >> 24, 0, 0, 8);
      request(SET_LINE_CODING, 0, this.controlData.length);
    }
    this.#deliver();
  }

  #enumerate() {
    const { controller } = this;
    const port = new this.rp2040js.USBCDC(controller);
    port.onSerialData = (bytes) => bytes.forEach((byte) => this.link.record('usb', 0, byte));
    // Its own request goes to the device, where the standard says the interface.
    port.cdcSetControlLineState = () => {
      port.initialized = true;
      this.obey({ action: 'open', value: this.#opens });
    };
    // It would answer each read at once with an empty packet. A real host sends only what it has.
    this.port = port;
    this.room = new Map();
    controller.onEndpointRead = (endpoint, size) => {
      this.room.set(endpoint, size);
      this.#deliver();
    };
    if (this.isEnabled) controller.resetDevice();
    this.#sendFrames(controller);
  }

  // rp2040js counts frames only where the chip is the host.
  #sendFrames(controller) {
    const setInterrupt = (isRaised) => {
      controller.intRaw = isRaised ? controller.intRaw | DEV_SOF : controller.intRaw & ~DEV_SOF;
      controller.checkInterrupts();
    };
    const alarm = controller.rp2040.clock.createAlarm(() => {
      controller.sofFrameNumber++;
      setInterrupt(true);
      alarm.schedule(FRAME_NANOSECONDS);
    });
    alarm.schedule(FRAME_NANOSECONDS);
    const read = controller.readUint32.bind(controller);
    controller.readUint32 = (offset) => (offset === SOF_RD && setInterrupt(false), read(offset));
  }

  #deliver() {
    const send = (endpoint, bytes) => {
      this.room.delete(endpoint);
      this.controller.endpointReadDone(endpoint, bytes);
    };
    const { outEndpoint } = this.port;
    if (this.controlData && this.room.has(0)) {
      send(0, this.controlData);
      this.controlData = undefined;
    }
    if (this.#unsent.length && this.room.has(outEndpoint)) {
      send(outEndpoint, Uint8Array.from(this.#unsent.splice(0, this.room.get(outEndpoint))));
    }
  }
}
