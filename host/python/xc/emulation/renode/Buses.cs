// The UARTs, I2C, SPI and the ADC, as the wiring sees them.
namespace Xc
{
    using System;
    using System.Collections.Generic;
    using System.Linq;
    using Antmicro.Renode.Core.Structure;
    using Antmicro.Renode.Peripherals;
    using Antmicro.Renode.Peripherals.Analog;
    using Antmicro.Renode.Peripherals.I2C;
    using Antmicro.Renode.Peripherals.SPI;
    using Antmicro.Renode.Peripherals.UART;
    using Newtonsoft.Json.Linq;

    public class Buses
    {
        public Buses(Board board, JObject description)
        {
            Dictionary<int, T> Named<T>(string kind, Func<string, int, T> make) =>
                description[kind].ToDictionary(it => (int)it[1], it => make((string)it[0], (int)it[1]));
            uarts = Named("uart", (name, _) => board.Find<IUART>(name));
            i2cs = Named("i2c", (name, bus) => I2CBus.Of(board, name, bus));
            spis = Named("spi", (name, bus) => new SpiBus(board, name, bus));
            adcs = Named("adc", (name, _) => board.Find<IPeripheral>(name));
            foreach (var (bus, uart) in uarts)
            {
                uart.CharReceived += value =>
                {
                    board.SyncTime();
                    board.Link.Record("uart", bus, value);
                };
            }
        }

        public object Obey(string name, JObject command)
        {
            var bus = (int?)command["bus"] ?? 0;
            switch (name)
            {
                case "uart":
                    uarts[bus].WriteChar((byte)command["byte"]);
                    return null;
                case "baud_rate":
                    return new { value = BaudRate(uarts[bus]) };
                case "i2c":
                    i2cs[bus].Attach((int)command["address"]);
                    return null;
                case "spi":
                    spis[bus].HasDevice = true;
                    return null;
                case "adc":
                    var (channel, fraction) = ((int)command["channel"], (double)command["fraction"]);
                    foreach (var adc in adcs.Values)
                    {
                        (adc as STM32_ADC)?.FeedSample((uint)Math.Round(fraction * 4095), (uint)channel, -1);
                        (adc as STM32_ADC_Common)?.SetDefaultValue((decimal)fraction * 3300, channel);
                    }
                    return null;
                default:
                    throw new ArgumentException($"there is no command {name}");
            }
        }

        // It is zero until the program has set the UART up. Some models then divide by zero.
        private static uint BaudRate(IUART uart)
        {
            try
            {
                var isOff = uart is NRF52840_UART nordic && nordic.ReadDoubleWord(0x500) == 0 // ENABLE
                    || uart is SiFive_UART sifive && (sifive.ReadDoubleWord(0xC) & 1) == 0; // rxctrl
                return isOff ? 0 : uart.BaudRate;
            }
            catch (DivideByZeroException)
            {
                return 0;
            }
        }

        private readonly Dictionary<int, IUART> uarts;
        private readonly Dictionary<int, I2CBus> i2cs;
        private readonly Dictionary<int, SpiBus> spis;
        private readonly Dictionary<int, IPeripheral> adcs;
    }

    // All that is on one bus. The wiring knows which device is selected.
    public class SpiBus : ISPIPeripheral
    {
        public SpiBus(Board board, string name, int bus)
        {
            (this.board, this.bus) = (board, bus);
            var controller = board.Find<IPeripheral>(name);
            if (controller is HiFive_SPI numbered)
            {
                numbered.Register(this, new NumberRegistrationPoint<int>(0));
            }
            else
            {
                ((NullRegistrationPointPeripheralContainer<ISPIPeripheral>)controller).Register(this, NullRegistrationPoint.Instance);
            }
        }

        public bool HasDevice { get; set; }

        public byte Transmit(byte data) => (byte)(HasDevice ? board.Link.Stop("spi", new { bus, @byte = data }) : 0xFF);

        public void FinishTransmission() { }

        public void Reset() { }

        private readonly Board board;
        private readonly int bus;
    }
}
