// What Renode's nRF52840 lacks, and would be too slow in Python or lies inside one of its own peripherals.
namespace Xc
{
    using System;
    using System.Collections.Generic;
    using System.Linq;
    using Antmicro.Renode.Peripherals.Bus;
    using Antmicro.Renode.Peripherals.Miscellaneous;
    using Antmicro.Renode.Time;
    using Range = Antmicro.Renode.Core.Range;

    public static class Nrf52
    {
        public static void Complete(Board board, NRF_CLOCK clock)
        {
            AddResetReasons(board, clock);
            StartEdgesFromLevels(board);
            foreach (var address in new ulong[] { 0x4001_C000, 0x4002_1000, 0x4002_2000, 0x4002_D000 })
            {
                board.Bus.Register(new NrfPwm(board), new BusRangeRegistration(new Range(address, 0x1000)));
            }
        }

        // The GPIOTE's model takes a watched pin to begin at OUTINIT, which the chip ignores, and so misses a first fall.
        private static void StartEdgesFromLevels(Board board)
        {
            const long FirstConfig = 0x510;
            const uint Mode = 3, Event = 1, OutInit = 1 << 20, In = 0x5000_0510;
            board.BeforeWrite(board.Find<IBusPeripheral>("gpiote"), (offset, value) =>
            {
                if (offset < FirstConfig || (value & Mode) != Event)
                {
                    return value;
                }
                var pin = (int)(value >> 8 & 63);
                var isHigh = (board.Bus.ReadDoubleWord(In + 0x300 * (ulong)(pin >> 5)) >> (pin & 31) & 1) != 0;
                return isHigh ? value | OutInit : value & ~OutInit;
            });
        }

        // POWER shares the clock's addresses. Only a reset by software keeps GPREGRET.
        private static void AddResetReasons(Board board, NRF_CLOCK clock)
        {
            const long Reasons = 0x400, Retained = 0x51C;
            var (reasons, retained) = (0u, 0u);
            board.HasReset += cause =>
            {
                reasons = cause switch { "pin" => reasons | 1, "watchdog" => reasons | 2, "software" => reasons | 4, _ => 0 };
                retained = cause == "software" ? retained : 0;
            };
            board.AfterRead(clock, (offset, value) => offset == Reasons ? reasons : offset == Retained ? retained : value);
            board.BeforeWrite(clock, (offset, value) =>
            {
                reasons &= offset == Reasons ? ~value : ~0u;
                retained = offset == Retained ? value & 0xFF : retained;
                return value;
            });
        }
    }

    // It counts up, and plays one set of four separate duties. It drives its pins through the GPIO's outputs.
    public class NrfPwm : IDoubleWordPeripheral
    {
        public NrfPwm(Board board)
        {
            (this.board, step) = (board, Step);
            board.Machine.ClockSource.AddClockEntry(new ClockEntry(1, 16_000_000, step, board.Machine, "pwm", enabled: false));
        }

        public uint ReadDoubleWord(long offset) => registers.GetValueOrDefault(offset, offset >= Pins ? ~0u : 0);

        public void WriteDoubleWord(long offset, uint value)
        {
            board.SyncTime();
            registers[offset] = value;
            if (offset == Stop || ReadDoubleWord(Enable) == 0)
            {
                Wait(0);
            }
            else if (offset == Start && ReadDoubleWord(Decoder) == Individual && ReadDoubleWord(Count) == 4)
            {
                fetched = Enumerable.Range(0, 4).Select(it => (uint)board.Bus.ReadWord(ReadDoubleWord(Pointer) + 2 * (ulong)it)).ToArray();
                if (!isCounting)
                {
                    count = top = 0;
                    Wait(1);
                }
            }
        }

        public void Reset()
        {
            registers.Clear();
            Wait(0);
        }

        private void Step()
        {
            if (count >= top)
            {
                (count, top, duties) = (0, ReadDoubleWord(Top), fetched);
            }
            for (var channel = 0; channel < 4; channel++)
            {
                var (pin, duty) = (ReadDoubleWord(Pins + 4 * channel), duties[channel]);
                if (pin < 64)
                {
                    var isHigh = count < (duty & Mark) == (duty > Mark);
                    board.Bus.WriteDoubleWord((isHigh ? OutSet : OutClear) + 0x300 * (pin >> 5), 1u << (int)(pin & 31));
                }
            }
            var next = duties.Select(it => it & Mark).Where(it => it > count).Append(top).Min();
            var isSteady = count == 0 && next == top;
            Wait(isSteady ? 0 : (next - count) << (int)ReadDoubleWord(Prescaler));
            count = next;
        }

        // Zero stops it.
        private void Wait(ulong cycles)
        {
            isCounting = cycles != 0;
            board.Machine.ClockSource.ExchangeClockEntryWith(step, it => it.With(period: Math.Max(cycles, 1), value: 0, enabled: isCounting));
        }

        private const long Stop = 4, Start = 8, Enable = 0x500, Top = 0x508, Prescaler = 0x50C, Decoder = 0x510;
        private const long Pointer = 0x520, Count = 0x524, Pins = 0x560;
        private const uint Individual = 2, Mark = 0x7FFF, OutSet = 0x5000_0508, OutClear = 0x5000_050C;

        private uint[] fetched, duties;
        private uint count, top;
        private bool isCounting;
        private readonly Action step;
        private readonly Board board;
        private readonly Dictionary<long, uint> registers = new();
    }
}
