// node agent.mjs PACKAGE COMMANDS REPLIES: runs an RP2040 on rp2040js, as `_agent.py` commands through two pipes.
import { createRequire } from 'node:module';
import path from 'node:path';
import { Chip } from './chip.mjs';
import { Link } from './link.mjs';

const [folder, commandPipe, replyPipe] = process.argv.slice(2);
const rp2040js = createRequire(path.join(folder, 'package.json'))('rp2040js');

// How often output and the log are reported in emulated nanoseconds, and a sign of life in real milliseconds.
const LOOK_INTERVAL = 1e6;
const TICK_INTERVAL = 50;

let chip;
let until = 0;
let nextLook = 0;
let nextTick = 0;

const link = new Link(Number(commandPipe), Number(replyPipe), () => chip?.now ?? 0, {
  create: (board) => void (chip = new Chip(rp2040js, link, board)),
  resume(command) {
    until = command.until;
    nextTick = performance.now() + TICK_INTERVAL;
    chip.limit = 0;
  },
  reset: ({ cause }) => void (chip.resetCause = cause),
  watch: ({ request }) => void (chip.request = request),
  read: ({ address, count }) => ({ data: chip.memory(address, count)?.toString('hex') }),
  write: ({ address, data }) => void chip.memory(address, data.length / 2).write(data, 'hex'),
  read_register: ({ address }) => ({ value: chip.withoutFaults(() => chip.mcu.readUint32(address) >>> 0) }),
  write_register: ({ address, value }) => void chip.withoutFaults(() => chip.mcu.writeUint32(address, value)),
  registers() {
    const { registers } = chip.mcu.core;
    return { pc: chip.faultingInstruction ?? registers[15], stack: registers[13], link: registers[14], frame: registers[7] };
  },
  map: ({ address, size }) => chip.map(address, size),
  pin: (command) => chip.pads.wire(command),
  uart: ({ bus, byte }) => chip.buses.feed(bus, byte),
  baud_rate: ({ bus }) => ({ value: chip.buses.baudRate(bus) }),
  adc: ({ channel, fraction }) => chip.buses.setChannel(channel, fraction),
  i2c: ({ bus, address }) => chip.buses.attachI2C(bus, address),
  spi: ({ bus }) => chip.buses.attachSPI(bus),
  usb: (command) => chip.usb.obey(command),
});

link.serve();
for (;;) {
  chip.run(Math.min(until, nextLook));
  const isLookDue = chip.now >= nextLook;
  if (isLookDue) nextLook = Math.floor(chip.now) + LOOK_INTERVAL;
  if (chip.isAsking || ((isLookDue || chip.now >= until) && chip.hasOutput)) link.stop({ event: 'channel' });
  else if (chip.now >= until || (isLookDue && link.hasLog)) link.stop({ event: 'time' });
  else if (performance.now() >= nextTick) link.stop({ event: 'tick' });
}
