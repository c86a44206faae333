// What stands in for the boot ROM, which is not in the npm package, and the serial flash chip that it talks to.

const SECOND_STAGE = 0x20041f00;
const SSI = 0x18000;
const IO_QSPI = 0x40018;
const [SSIENR, RXFLR, DR0, SS_CTRL, GPIO_HI_IN] = [0x08, 0x24, 0x60, 0x0c, 0x08];
const UNIQUE_ID = [0xe6, 0x60, 0x58, 0x38, 0x83, 0x37, 0x4b, 0x2a];
const JEDEC_ID = [0xef, 0x40, 0x15];
// Each function is a `bkpt` with its index, and a return. The first looks the others up.
const [FUNCTIONS, TABLE] = [0x100, 0x200];

export class Rom {
  // Whether code and constants can be read from flash.
  isFlashMapped = true;

  constructor(link, chip) {
    const changeFlash = (event) => link.stop({ event: 'flash', ...event });
    this.link = link;
    this.functions = Object.entries({
      lookup: (_, code) => {
        const index = this.functions.findIndex(([name]) => codeOf(name) === code);
        return index > 0 ? FUNCTIONS + 4 * index + 1 : 0;
      },
      IF() {}, // connect_internal_flash
      FC() {}, // flash_flush_cache
      EX: () => void (this.isFlashMapped = false), // flash_exit_xip
      CX: () => void (this.isFlashMapped = true), // flash_enter_cmd_xip
      RE: (offset, count) => changeFlash({ kind: 'erase', offset, count }), // flash_range_erase
      RP: (offset, source, count) => changeFlash({ kind: 'program', offset, count, source }), // flash_range_program
      UB: () => this.#waitInBootLoader(chip), // reset_to_usb_boot
    });
    this.chip = chip;
  }

  attach(mcu) {
    this.mcu = mcu;
    this.isFlashMapped = true;
    const halves = new Uint16Array(mcu.bootrom.buffer);
    halves.set([0x754d, 0x0301, TABLE, TABLE - 2, FUNCTIONS + 1], 0x10 / 2);
    this.functions.forEach(([name], index) => {
      halves.set([0xbe00 + index, 0x4770], FUNCTIONS / 2 + 2 * index);
      if (index > 0) halves.set([codeOf(name), FUNCTIONS + 4 * index + 1], TABLE / 2 + 2 * (index - 1));
    });
    this.#addSerialFlash(mcu);
  }

  // As the ROM does, this runs the second stage from RAM, and only if its checksum is right.
  boot() {
    const { core, flash, flashView, sram } = this.mcu;
    if (checksum(flash.subarray(0, 252)) !== flashView.getUint32(252, true)) return this.#waitInBootLoader(this.chip);
    sram.set(flash.subarray(0, 256), SECOND_STAGE & 0xfffff);
    Object.assign(core, { SP: SECOND_STAGE, LR: 0, PC: SECOND_STAGE });
  }

  // Gives false if the breakpoint is not one of the ROM's.
  call(index) {
    const { core } = this.mcu;
    if ((core.PC & ~1) !== FUNCTIONS + 4 * index + 2) return false;
    core.registers[0] = this.functions[index][1](...core.registers) ?? 0;
    return true;
  }

  #waitInBootLoader(chip) {
    while (!chip.resetCause) this.link.stop({ event: 'boot loader' });
  }

  #addSerialFlash(mcu) {
    const [ssi, pins] = [mcu.peripherals[SSI], mcu.peripherals[IO_QSPI]];
    const [read, write] = [ssi.readUint32.bind(ssi), ssi.writeUint32.bind(ssi)];
    let [sent, replies, select] = [[], [], 0];
    pins.readUint32 = (offset) => (offset === SS_CTRL ? select : 0);
    pins.writeUint32 = (offset, value) => {
      if (offset === SS_CTRL) [select, sent] = [value, []];
    };
    ssi.readUint32 = (offset) => (offset === RXFLR ? replies.length : offset === DR0 ? (replies.shift() ?? 0) : read(offset));
    ssi.writeUint32 = (offset, value) => {
      // The second stage, which also brings back execution from flash, ends by enabling the SSI.
      if (offset === SSIENR) [sent, replies, this.isFlashMapped] = [[], [], Boolean(value)];
      if (offset !== DR0) return write(offset, value);
      sent.push(value & 0xff);
      replies.push(replyTo(sent, mcu.flash) ?? 0);
    };
    const readSio = mcu.sio.readUint32.bind(mcu.sio);
    mcu.sio.readUint32 = (offset) => (offset === GPIO_HI_IN ? 2 : readSio(offset)); // BOOTSEL is not pressed.
  }
}

// A W25Q16's answer to the last byte of a command.
function replyTo(sent, flash) {
  const place = sent.length - 1;
  switch (sent[0]) {
    case 0x03:
      return place > 3 ? flash[((sent[1] << 16) | (sent[2] << 8) | sent[3]) + place - 4] : 0;
    case 0x35:
      return 2; // Quad mode is on.
    case 0x4b:
      return UNIQUE_ID[place - 5];
    case 0x9f:
      return JEDEC_ID[place - 1];
  }
}

const codeOf = (name) => name.charCodeAt(0) | (name.charCodeAt(1) << 8);

// CRC-32/MPEG-2.
function checksum(bytes) {
  let sum = ~0;
  for (const byte of bytes) {
    sum ^= byte << 24;
    for (let bit = 0; bit < 8; bit++) sum = (sum << 1) ^ (sum < 0 ? 0x04c11db7 : 0);
  }
  return sum >>> 0;
}
