// The level of each pin, from what the chip and the wiring do to it. Renode's ports know no pulls or open drains.
namespace Xc
{
    using System;
    using Antmicro.Renode.Core;
    using Antmicro.Renode.Peripherals.Bus;
    using Antmicro.Renode.Peripherals.GPIOPort;
    using Newtonsoft.Json.Linq;

    // What the chip does to a pin. For `Driven` and `Peripheral`, Renode's model has the level.
    public enum Pad { Driven, Peripheral, Low, High, PulledUp, PulledDown, Floating }

    public abstract class Port : IGPIOReceiver
    {
        public static Port Of(Board board, string name, int first) => board.Find<BaseGPIOPort>(name) switch
        {
            STM32_GPIOPort model => new Stm32Port(board, model, first),
            STM32F1GPIOPort model => new Stm32F1Port(board, model, first),
            NRF52840_GPIO model => new NrfPort(board, model, first),
            var model => new SiFivePort(board, model, first),
        };

        public int First { get; }

        public int Count => levels.Length;

        public void Wire(int number, JObject command)
        {
            wiring[number - First] = ((int?)command["drive"], (int?)command["pull"], (bool)command["stops"]);
            Change(() => { });
        }

        public virtual void Restart()
        {
            (latch, driven, isChanging) = (0, 0, false);
            Change(() => { });
        }

        // The model has changed a pin by itself, as for a timer.
        public void OnGPIO(int number, bool value) => Change(() => { });

        public void Reset() { }

        protected Port(Board board, BaseGPIOPort model, int first)
        {
            (this.board, this.model, First, registers) = (board, model, first, (IDoubleWordPeripheral)model);
            levels = new int?[model.Connections.Count];
            wiring = new (int?, int?, bool)[Count];
            if (model is not SiFive_GPIO)
            {
                for (var pin = 0; pin < Count; pin++)
                {
                    model.Connections[pin].Connect(this, pin);
                }
            }
            board.AfterRead(registers, Read);
            // There is no hook after a write. So the write is done here, and the bus then repeats a harmless one.
            board.BeforeWrite(registers, (offset, value) =>
            {
                board.SyncTime();
                Change(() => Write(offset, value));
                return Harmless(offset, value);
            });
        }

        protected abstract Pad PadOf(int pin);

        // Makes the model read this level.
        protected abstract void Show(int pin, bool level);

        protected abstract void Write(long offset, uint value);

        protected abstract uint Harmless(long offset, uint value);

        protected abstract uint Read(long offset, uint value);

        protected static bool Bit(uint word, int bit) => (word >> bit & 1) != 0;

        // An open drain that is let go reads high, as if its bus had the resistor that it needs.
        protected Pad OpenDrain(int pin) => Bit(latch, pin) ? Pad.PulledUp : Pad.Low;

        // The output register, and the pins that the model drives from it.
        protected uint latch, driven;
        // The levels that were last known.
        protected uint inputs;
        protected readonly BaseGPIOPort model;
        protected readonly IDoubleWordPeripheral registers;

        private void Change(Action change)
        {
            if (isChanging)
            {
                return;
            }
            isChanging = true;
            change();
            var stops = false;
            for (var pin = 0; pin < Count; pin++)
            {
                stops |= Settle(pin) && wiring[pin].Stops;
            }
            isChanging = false;
            if (stops)
            {
                board.Link.Stop("time");
            }
        }

        private bool Settle(int pin)
        {
            var (pad, mask, (drive, pull, _)) = (PadOf(pin), 1u << pin, wiring[pin]);
            if (pad == Pad.Driven && (driven & mask) == 0)
            {
                Show(pin, Bit(latch, pin));
            }
            driven = pad == Pad.Driven ? driven | mask : driven & ~mask;
            var output = model.Connections[pin].IsSet ? 1 : 0;
            var level = pad switch
            {
                Pad.Driven => output,
                Pad.Peripheral => drive ?? output,
                Pad.Low => 0,
                Pad.High => 1,
                Pad.PulledUp => drive ?? pull ?? 1,
                Pad.PulledDown => drive ?? pull ?? 0,
                _ => drive ?? pull,
            };
            if (level != null)
            {
                inputs = level == 1 ? inputs | mask : inputs & ~mask;
                Show(pin, level == 1);
            }
            if (level == levels[pin])
            {
                return false;
            }
            levels[pin] = level;
            board.Link.Record("pin", First + pin, level);
            return true;
        }

        // It is also set until the machine starts.
        private bool isChanging = true;
        private readonly Board board;
        private readonly int?[] levels;
        private readonly (int? Drive, int? Pull, bool Stops)[] wiring;
    }

    // The two kinds of STM32 port have the same output registers: ODR, BSRR after it, and BRR.
    public abstract class Stm32Outputs : Port
    {
        protected Stm32Outputs(Board board, BaseGPIOPort port, int first, long odr, long brr) : base(board, port, first)
        {
            (this.odr, this.brr) = (odr, brr);
        }

        private readonly long odr;
        private readonly long brr;

        protected abstract void ReadConfiguration(long offset, uint value);

        protected override void Write(long offset, uint value)
        {
            latch = offset == odr ? value : offset == odr + 4 ? latch & ~(value >> 16) | value : offset == brr ? latch & ~value : latch;
            latch &= 0xFFFF;
            // Renode would take a change of an input's bit for a change of its level.
            var mask = offset == odr + 4 ? driven << 16 | driven : offset == odr || offset == brr ? driven : ~0u;
            registers.WriteDoubleWord(offset, value & mask | (offset == odr ? inputs & ~driven : 0));
            if (offset < odr)
            {
                ReadConfiguration(offset, value);
            }
        }

        protected override uint Harmless(long offset, uint value) => offset == odr ? inputs : offset == odr + 4 || offset == brr ? 0 : value;

        protected override uint Read(long offset, uint value) => offset == odr ? latch : value;
    }

    public class Stm32Port : Stm32Outputs
    {
        public Stm32Port(Board board, BaseGPIOPort port, int first) : base(board, port, first, 0x14, 0x28) { }

        public override void Restart()
        {
            ReadConfiguration(Otyper, 0);
            base.Restart();
        }

        protected override void ReadConfiguration(long offset, uint value) =>
            (modes, pulls, openDrains) = (registers.ReadDoubleWord(0), registers.ReadDoubleWord(0xC), offset == Otyper ? value : openDrains);

        protected override Pad PadOf(int pin) => (modes >> 2 * pin & 3, Bit(openDrains, pin), pulls >> 2 * pin & 3) switch
        {
            (1, false, _) => Pad.Driven,
            (1, true, _) => OpenDrain(pin),
            (2, false, _) => Pad.Peripheral,
            (2, true, _) or (0, _, 1) => Pad.PulledUp,
            (0, _, 2) => Pad.PulledDown,
            _ => Pad.Floating,
        };

        protected override void Show(int pin, bool level) => model.OnGPIO(pin, level);

        protected override uint Read(long offset, uint value) => offset == Otyper ? openDrains : base.Read(offset, value);

        private const long Otyper = 4;
        private uint modes, pulls, openDrains;
    }

    public class Stm32F1Port : Stm32Outputs
    {
        public Stm32F1Port(Board board, BaseGPIOPort port, int first) : base(board, port, first, 0xC, 0x14) { }

        public override void Restart()
        {
            ReadConfiguration(0, 0);
            base.Restart();
        }

        protected override void ReadConfiguration(long offset, uint value) =>
            settings = (ulong)registers.ReadDoubleWord(4) << 32 | registers.ReadDoubleWord(0);

        protected override Pad PadOf(int pin) => (IsOutput(pin), settings >> 4 * pin + 2 & 3) switch
        {
            (true, 0) => Pad.Driven,
            (true, 1) => OpenDrain(pin),
            (true, 2) => Pad.Peripheral,
            (true, _) => Pad.PulledUp,
            (false, 2) => Bit(latch, pin) ? Pad.PulledUp : Pad.PulledDown,
            _ => Pad.Floating,
        };

        protected override void Show(int pin, bool level)
        {
            if (!IsOutput(pin))
            {
                model.OnGPIO(pin, level);
            }
            else if (model.Connections[pin].IsSet != level)
            {
                registers.WriteDoubleWord(0x10, (level ? 1u : 0x10000u) << pin);
            }
        }

        // A write of ODR does not reach Renode's IDR.
        protected override uint Read(long offset, uint value) => offset == 8 ? inputs : base.Read(offset, value);

        private bool IsOutput(int pin) => (settings >> 4 * pin & 3) != 0;

        private ulong settings;
    }

    public class NrfPort : Port
    {
        public NrfPort(Board board, NRF52840_GPIO port, int first) : base(board, port, first)
        {
            this.port = port;
        }

        private readonly NRF52840_GPIO port;

        protected override Pad PadOf(int number)
        {
            var pin = port.Pins[number];
            if (pin.Direction == NRF52840_GPIO.PinDirection.Output)
            {
                return pin.DriveMode >= NRF52840_GPIO.DriveMode.StandardZeroOpenOne ? OpenDrain(number) : Pad.Driven;
            }
            return pin.PullMode switch
            {
                NRF52840_GPIO.PullMode.PullUp => Pad.PulledUp,
                NRF52840_GPIO.PullMode.PullDown => Pad.PulledDown,
                _ => Pad.Floating,
            };
        }

        protected override void Show(int number, bool level)
        {
            port.Pins[number].InputValue = level;
            if (model.Connections[number].IsSet != level)
            {
                port.Pins[number].OutputValue = level;
            }
        }

        protected override void Write(long offset, uint value)
        {
            latch = offset == Out ? value : offset == OutSet ? latch | value : offset == OutClear ? latch & ~value : latch;
            registers.WriteDoubleWord(offset, value);
        }

        protected override uint Harmless(long offset, uint value) => offset == Out ? inputs : offset is OutSet or OutClear ? 0 : value;

        protected override uint Read(long offset, uint value) => offset is Out or OutSet or OutClear ? latch : value;

        private const long Out = 4, OutSet = 8, OutClear = 0xC;
    }

    // Renode's model takes a level only on a pin that is an output, so to it they all are.
    public class SiFivePort : Port
    {
        public SiFivePort(Board board, BaseGPIOPort port, int first) : base(board, port, first) { }

        public override void Restart()
        {
            (outputs, pulls, inverted) = (0, 0, 0);
            registers.WriteDoubleWord(OutputEnable, ~0u);
            base.Restart();
        }

        protected override Pad PadOf(int pin) =>
            Bit(outputs, pin) ? Bit(latch ^ inverted, pin) ? Pad.High : Pad.Low : Bit(pulls, pin) ? Pad.PulledUp : Pad.Floating;

        protected override void Show(int pin, bool level) => model.OnGPIO(pin, level);

        protected override void Write(long offset, uint value)
        {
            outputs = offset == OutputEnable ? value : outputs;
            latch = offset == OutputValue ? value : latch;
            pulls = offset == PullUpEnable ? value : pulls;
            inverted = offset == OutputXor ? value : inverted;
        }

        protected override uint Harmless(long offset, uint value) => offset == OutputEnable ? ~0u : offset == OutputValue ? inputs : value;

        protected override uint Read(long offset, uint value) =>
            offset switch { OutputEnable => outputs, OutputValue => latch, PullUpEnable => pulls, OutputXor => inverted, _ => value };

        private const long OutputEnable = 8, OutputValue = 0xC, PullUpEnable = 0x10, OutputXor = 0x40;
        private uint outputs, pulls, inverted;
    }
}
