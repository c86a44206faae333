// A device gets each message whole, and gives only the bytes that the program takes. Each of Renode's controllers
// needs its own help for that.
namespace Xc
{
    using System;
    using System.Collections.Generic;
    using System.Linq;
    using Antmicro.Renode.Core.Structure;
    using Antmicro.Renode.Peripherals.Bus;
    using Antmicro.Renode.Peripherals.I2C;

    public abstract class I2CBus
    {
        protected I2CBus(Board board, SimpleContainer<II2CPeripheral> controller, int bus)
        {
            (this.board, this.controller, this.bus) = (board, controller, bus);
        }

        private readonly Board board;
        private readonly SimpleContainer<II2CPeripheral> controller;
        private readonly int bus;

        public static I2CBus Of(Board board, string name, int bus)
        {
            var controller = board.Find<SimpleContainer<II2CPeripheral>>(name);
            if (controller is OpenCoresI2C)
            {
                return new Fe310I2C(board, controller, bus);
            }
            I2CBus result = controller switch
            {
                NRF52840_I2C => new NrfI2C(board, controller, bus),
                STM32F7_I2C => new Stm32I2CVersion2(board, controller, bus),
                _ => new Stm32I2CVersion1(board, controller, bus),
            };
            board.BeforeWrite(result.registers, result.BeforeWrite);
            board.AfterRead(result.registers, result.AfterRead);
            return result;
        }

        public void Attach(int address)
        {
            addresses.Add(address);
            controller.Register(new Device(this, address), new NumberRegistrationPoint<int>(address));
        }

        protected abstract uint BeforeWrite(long offset, uint value);

        protected virtual uint AfterRead(long offset, uint value) => value;

        protected virtual void Write(int address, byte[] data) =>
            board.Link.Stop("i2c write", new { bus, address, data = Convert.ToHexString(data) });

        protected virtual byte[] Read(int address, int count) => Enumerable.Range(0, count).Select(_ => ReadByte(address)).ToArray();

        protected byte ReadByte(int address)
        {
            var first = hasStarted;
            hasStarted = false;
            return (byte)board.Link.Stop("i2c read", new { bus, address, first });
        }

        protected bool hasStarted;
        protected readonly HashSet<int> addresses = new();
        protected IDoubleWordPeripheral registers => (IDoubleWordPeripheral)controller;

        public class Device : II2CPeripheral
        {
            public Device(I2CBus bus, int address)
            {
                (this.bus, this.address) = (bus, address);
            }

            private readonly I2CBus bus;
            private readonly int address;

            public void Write(byte[] data) => bus.Write(address, data);

            public byte[] Read(int count = 1) => bus.Read(address, count);

            public void FinishTransmission() { }

            public void Reset() { }
        }
    }

    // The model refuses an address only when a byte follows it, and sets the bits of ERRORSRC that a 1 should clear.
    public class NrfI2C : I2CBus
    {
        public NrfI2C(Board board, SimpleContainer<II2CPeripheral> controller, int bus) : base(board, controller, bus) { }

        protected override uint BeforeWrite(long offset, uint value)
        {
            const long StartRx = 0, StartTx = 8, ErrorSource = 0x4C4, Txd = 0x51C, Address = 0x588;
            if (offset is StartRx or StartTx)
            {
                hasStarted = true;
                if (!addresses.Contains((int)registers.ReadDoubleWord(Address)))
                {
                    registers.WriteDoubleWord(Txd, 0);
                }
            }
            return offset == ErrorSource ? registers.ReadDoubleWord(offset) & ~value : value;
        }
    }

    // The model needs no correction, but its registers are bytes.
    public class Fe310I2C : I2CBus
    {
        public Fe310I2C(Board board, SimpleContainer<II2CPeripheral> controller, int bus) : base(board, controller, bus) =>
            board.Bus.SetHookBeforePeripheralWrite<byte>((IBusPeripheral)controller, (value, offset) => (byte)BeforeWrite(offset, value));

        protected override uint BeforeWrite(long offset, uint value)
        {
            const long Command = 0x10;
            const uint Start = 1 << 7;
            hasStarted |= offset == Command && (value & Start) != 0;
            return value;
        }
    }

    // The model asks a device once in each message, and hands out what it got. So it gets blanks, and DR is replaced.
    public class Stm32I2CVersion1 : I2CBus
    {
        public Stm32I2CVersion1(Board board, SimpleContainer<II2CPeripheral> controller, int bus) : base(board, controller, bus) { }

        protected override byte[] Read(int address, int count)
        {
            source = address;
            return new byte[1 << 16];
        }

        protected override uint BeforeWrite(long offset, uint value)
        {
            const uint Start = 1 << 8;
            if (offset == 0 && (value & Start) != 0)
            {
                (hasStarted, source) = (true, null);
                Board.Field(registers, "dataToReceive").SetValue(registers, null);
            }
            return value;
        }

        protected override uint AfterRead(long offset, uint value) => offset == 0x10 && source is int address ? ReadByte(address) : value;

        private int? source;
    }

    // The model says nothing of an address that is refused, and never ends a message that has no bytes.
    public class Stm32I2CVersion2 : I2CBus
    {
        public Stm32I2CVersion2(Board board, SimpleContainer<II2CPeripheral> controller, int bus) : base(board, controller, bus) { }

        protected override void Write(int address, byte[] data)
        {
            written.AddRange(data);
            if ((registers.ReadDoubleWord(Cr2) & Reload) == 0)
            {
                base.Write(address, written.ToArray());
                written.Clear();
            }
        }

        protected override uint BeforeWrite(long offset, uint value)
        {
            if (offset == Cr2 && (value & Start) != 0)
            {
                var (isThere, isEmpty) = (addresses.Contains((int)(value >> 1 & 0x7F)), (value >> 16 & 0xFF) == 0);
                hasStarted = true;
                flags = !isThere ? Refused | Stopped : !isEmpty ? 0 : (value & AutoEnd) != 0 ? Stopped : Complete;
            }
            flags &= offset == Icr ? ~value : offset == Cr2 && (value & Stop) != 0 ? ~Complete : ~0u;
            return value;
        }

        protected override uint AfterRead(long offset, uint value) => offset == Isr && flags != 0 ? value & ~WantsByte | flags : value;

        private const long Cr2 = 4, Isr = 0x18, Icr = 0x1C;
        private const uint Start = 1 << 13, Stop = 1 << 14, Reload = 1 << 24, AutoEnd = 1 << 25;
        private const uint WantsByte = 1 << 1, Refused = 1 << 4, Stopped = 1 << 5, Complete = 1 << 6;
        private uint flags;
        private readonly List<byte> written = new();
    }
}
