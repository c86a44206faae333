// The RP2040 through its resets, with the faults that rp2040js only logs.
import { Buses } from './buses.mjs';
import { Pads } from './pads.mjs';
import { keepPioInStep } from './pio.mjs';
import { Rom } from './rom.mjs';
import { Usb } from './usb.mjs';

const FLASH = 0x10000000;
const RAM = 0x20000000;
const HARD_FAULT = 3;
const AIRCR = 0xd0c;
const SYSRESETREQ = 0x05fa0004;
// rp2040js finds a peripheral by the top 20 bits of its address.
const XIP_CTRL = 0x14000;
const WATCHDOG = 0x40058;
const CHIP_RESET = 0x40064;
const ROSC = 0x40060;

export class Chip {
  // The time of the last reset, from which rp2040js's clock counts. It is whole, so that adding it rounds nothing away.
  #epoch = 0;
  #models = [];
  #faults = true;
  #badAddress;
  #hasReachedMain = false;
  // When `run` returns.
  limit = 0;
  resetCause;
  // The address of the word by which the program asks for its host, or 0 if it has none.
  request = 0;
  faultingInstruction;

  constructor(rp2040js, link, { main, ring, doze }) {
    Object.assign(this, { rp2040js, link, main, ring, doze });
    this.pads = new Pads(link, rp2040js.GPIOPinState);
    this.buses = new Buses(link);
    this.usb = new Usb(link, rp2040js);
    this.rom = new Rom(link, this);
    this.#build();
    this.resetCause = 'power';
  }

  get now() {
    return this.#epoch + this.mcu.clock.nanos;
  }

  get isAsking() {
    return this.#hasReachedMain && this.request !== 0 && this.mcu.readUint32(this.request) !== 0;
  }

  get hasOutput() {
    return this.#hasReachedMain && this.mcu.readUint32(this.ring) !== this.mcu.readUint32(this.ring + 4);
  }

  memory(address, count) {
    for (const [start, bytes] of [[RAM, this.mcu.sram], [FLASH, this.mcu.flash]]) {
      if (address >= start && address + count <= start + bytes.length) return Buffer.from(bytes.buffer, address - start, count);
    }
  }

  withoutFaults(action) {
    this.#faults = false;
    const result = action();
    this.#faults = true;
    return result;
  }

  map(address, size) {
    this.#models.push([address, size]);
    this.#addModel(address, size);
  }

  // Returns early when the program asks for its host, and after any stop.
  run(end) {
    if (this.resetCause) return this.#reset();
    const { mcu, rom } = this;
    const { core, clock, sramView } = mcu;
    const request = this.#hasReachedMain && this.request ? this.request - RAM : -1;
    const breakpoint = this.#hasReachedMain ? this.doze : this.main;
    this.limit = end - this.#epoch;
    while (clock.nanos < this.limit) {
      if (core.waiting && isWoken(core)) core.waiting = false;
      if (core.waiting) {
        clock.tick(Math.min(clock.nextAlarm ? clock.nanosToNextAlarm : Infinity, this.limit - clock.nanos));
        continue;
      }
      if (core.interruptsUpdated) core.checkForInterrupts();
      const pc = core.PC & ~1;
      if (pc === breakpoint && !this.#hasReachedMain) {
        this.#hasReachedMain = true;
        return void this.link.stop({ event: 'main' });
      }
      const cycles = core.executeInstruction();
      if (!rom.isFlashMapped && pc >>> 28 === FLASH >>> 28) this.#badAddress ??= pc;
      if (this.#badAddress !== undefined) return this.#halt(pc, { event: 'bad access', address: this.#badAddress });
      clock.tick((cycles * 1e9) / mcu.clkSys);
      if (pc === breakpoint) this.#dozeFor(core.registers[0] * 1000);
      if (request >= 0 && sramView.getUint32(request, true) !== 0) return;
    }
  }

  requestReset(cause) {
    this.resetCause = cause;
    this.limit = 0;
  }

  // Any alarm may bring an interrupt, so the program looks at its clock again after each.
  #dozeFor(nanoseconds) {
    const { clock, core } = this.mcu;
    const end = Math.min(clock.nanos + nanoseconds, this.limit);
    while (clock.nanos < Math.min(end, this.limit) && !core.interruptsUpdated) {
      clock.tick(Math.min(clock.nextAlarm ? clock.nanosToNextAlarm : Infinity, end - clock.nanos));
    }
  }

  #halt(pc, event) {
    this.faultingInstruction = pc;
    while (!this.resetCause) this.link.stop(event);
  }

  #reset() {
    const [old, cause] = [this.mcu, this.resetCause];
    this.#epoch = Math.ceil(this.now);
    this.#build();
    this.mcu.flash.set(old.flash);
    if (cause !== 'power') this.mcu.sram.set(old.sram);
    if (cause === 'watchdog' || cause === 'software') {
      const { scratchData, reason } = old.peripherals[WATCHDOG];
      Object.assign(this.mcu.peripherals[WATCHDOG], { scratchData, reason });
    }
    this.resetCause = this.faultingInstruction = this.#badAddress = undefined;
    this.#hasReachedMain = false;
    this.link.stop({ event: 'reset', cause });
    this.rom.boot();
  }

  #build() {
    const { rp2040: mcu } = new this.rp2040js.Simulator();
    this.mcu = mcu;
    const complain = (_, message) => this.#onComplaint(message);
    mcu.logger = { debug() {}, info() {}, warn: complain, error: complain };
    mcu.sram.fill(0xa5);
    mcu.onBreak = (code) => this.rom.call(code) || this.#hardFault(mcu.core.breakRewind);
    mcu.peripherals[XIP_CTRL] = new this.rp2040js.BasePeripheral(mcu, 'XIP_CTRL');
    mcu.peripherals[WATCHDOG].onWatchdogTrigger = () => {
      // Left on, it would ring again at once, for ever.
      mcu.peripherals[WATCHDOG].alarm.enable = false;
      this.requestReset('watchdog');
    };
    // HAD_POR, and no rescue is asked for.
    mcu.peripherals[CHIP_RESET].readUint32 = (offset) => (offset === 8 ? 0x100 : 0);
    mcu.peripherals[ROSC].readUint32 = (offset) => (offset === 0x1c ? Number(Math.random() < 0.5) : 0xffffffff);
    const writeSystem = mcu.ppb.writeUint32.bind(mcu.ppb);
    mcu.ppb.writeUint32 = (offset, value) =>
      offset === AIRCR && value === SYSRESETREQ ? this.requestReset('software') : writeSystem(offset, value);
    wakeWithoutEntering(mcu.core);
    keepPioInStep(mcu);
    for (const part of [this.pads, this.buses, this.usb, this.rom]) part.attach(mcu);
    for (const [address, size] of this.#models) this.#addModel(address, size);
  }

  #onComplaint(message) {
    if (!this.#faults || this.link.isStopped) return;
    const address = /(?:invalid memory address:|undefined address:|read from address) ([0-9a-f]+)/.exec(message);
    if (address) this.#badAddress ??= parseInt(address[1], 16);
    if (message.startsWith('Warning: Instruction at')) this.#hardFault(2);
  }

  #hardFault(length) {
    const { core } = this.mcu;
    core.PC -= 2;
    if (core.IPSR === HARD_FAULT) return this.#halt(core.PC, { event: 'locked up' });
    core.exceptionEntry(HARD_FAULT);
    // rp2040js has yet to step over the second half of a wide instruction.
    core.PC -= length - 2;
  }

  #addModel(address, size) {
    const page = (address >>> 14) << 2;
    const rest = (this.mcu.peripherals[page] ??= new this.rp2040js.BasePeripheral(this.mcu, 'model'));
    const [read, write] = [rest.readUint32.bind(rest), rest.writeUint32.bind(rest)];
    const start = address & 0x3fff;
    const isOurs = (offset) => offset >= start && offset < start + size;
    const access = (offset, value) => this.link.stop({ event: 'register', address, offset: offset - start, value });
    rest.readUint32 = (offset) => (isOurs(offset) ? access(offset, null) : read(offset));
    rest.writeUint32 = (offset, value) => (isOurs(offset) ? access(offset, value >>> 0) : write(offset, value));
  }
}

// In `wfi`, rp2040js takes an interrupt that PRIMASK masks. The chip only wakes, and does not sleep if one is pending.
function wakeWithoutEntering(core) {
  const check = core.checkForInterrupts.bind(core);
  core.checkForInterrupts = () => (core.waiting && core.PM ? isWoken(core) : check());
}

function isWoken(core) {
  return (core.PM || core.IPSR === 0) && ((core.pendingInterrupts & core.enabledInterrupts) !== 0 || core.pendingSystick);
}
