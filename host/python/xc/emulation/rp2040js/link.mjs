// The pipes to `_agent.py`, which describes what they carry.
import fs from 'node:fs';

export class Link {
  #buffer = Buffer.alloc(1 << 16);
  #log = [];
  isStopped = false;

  constructor(commandPipe, replyPipe, now, commands) {
    Object.assign(this, { commandPipe, replyPipe, now, commands });
  }

  get hasLog() {
    return this.#log.length > 0;
  }

  record(kind, number, value) {
    this.#log.push([Math.round(this.now()), kind, number, value]);
  }

  // Reports an event, and gives the answer that comes with the command to resume. No emulated time passes.
  stop(event) {
    this.#send(event);
    return this.serve();
  }

  serve() {
    this.isStopped = true;
    for (;;) {
      const command = this.#receive();
      const reply = this.commands[command.do](command);
      if (command.do === 'resume') {
        this.isStopped = false;
        return command.answer;
      }
      this.#send(reply);
    }
  }

  #send(message) {
    fs.writeFileSync(this.replyPipe, `${JSON.stringify({ ...message, time: Math.round(this.now()), log: this.#log })}\n`);
    this.#log = [];
  }

  // A command waits for its reply, so a line's end is the end of what there is to read.
  #receive() {
    const pieces = [];
    do {
      const count = fs.readSync(this.commandPipe, this.#buffer);
      if (count === 0) process.exit(0);
      pieces.push(this.#buffer.toString('latin1', 0, count));
    } while (!pieces.at(-1).endsWith('\n'));
    return JSON.parse(pieces.join(''));
  }
}
