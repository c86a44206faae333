// rp2040js runs PIO on Node's timers, and ignores delays and dividers. Here its state machines follow the chip's clock.

export function keepPioInStep(mcu) {
  for (const pio of mcu.pio) {
    const wakers = pio.machines.map((machine) => keepInStep(mcu, pio, machine));
    pio.run = () => {};
    // Any access may have enabled a machine, given it an instruction, or ended its wait for a FIFO.
    for (const name of ['readUint32', 'writeUint32']) {
      const access = pio[name].bind(pio);
      pio[name] = (offset, value) => {
        const result = access(offset, value);
        pio.checkChangedPins();
        wakers.forEach((wake) => wake());
        return result;
      };
    }
  }
}

function keepInStep(mcu, pio, machine) {
  const period = () => (((machine.clockDivInt || 0x10000) + machine.clockDivFrac / 256) * 1e9) / mcu.clkSys;
  let isScheduled = false;
  const schedule = (cycles) => {
    isScheduled = true;
    alarm.schedule(cycles * period());
  };
  const alarm = mcu.clock.createAlarm(() => {
    const before = machine.cycles;
    if (machine.enabled && !machine.waiting) machine.step();
    pio.checkChangedPins();
    isScheduled = false;
    if (machine.enabled && !machine.waiting) schedule(Math.max(1, machine.cycles - before));
  });
  const wake = (delay = 0) => {
    if (!isScheduled && machine.enabled && !machine.waiting) schedule(1 + delay);
  };
  const checkWait = machine.checkWait.bind(machine);
  // It is also called for a machine that does not wait, and would then skip one of its instructions.
  machine.checkWait = () => {
    if (!machine.waiting) return;
    checkWait();
    wake(Math.max(0, machine.waitDelay));
  };
  return wake;
}
