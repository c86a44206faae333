// The level of each pin, from what the chip and the wiring do to it.

export class Pads {
  #wiring = new Map();
  #levels = new Map();

  constructor(link, states) {
    Object.assign(this, { link, states });
  }

  attach(mcu) {
    this.gpio = mcu.gpio;
    for (const pin of mcu.gpio) {
      pin.lastValue = pin.value;
      pin.addListener(() => this.#settle(pin.index));
      this.#settle(pin.index, true);
    }
  }

  wire({ number, ...wiring }) {
    this.#wiring.set(number, wiring);
    this.#settle(number);
  }

  #settle(number, isResetting = false) {
    const { Low, High, InputPullUp, InputPullDown } = this.states;
    const pin = this.gpio[number];
    const { drive, pull, stops } = this.#wiring.get(number) ?? {};
    const output = { [Low]: 0, [High]: 1 }[pin.value];
    const level = output ?? drive ?? pull ?? { [InputPullUp]: 1, [InputPullDown]: 0 }[pin.value] ?? null;
    // rp2040js notes an edge at each call, whatever the level was.
    if (level !== null && Boolean(level) !== pin.rawInputValue) pin.setInputValue(Boolean(level));
    if (level === this.#levels.get(number)) return;
    this.#levels.set(number, level);
    this.link.record('pin', number, level);
    if (stops && !isResetting && !this.link.isStopped) this.link.stop({ event: 'time' });
  }
}
