// Where one of Renode's models departs from its chip in a way that a right driver would notice.
namespace Xc
{
    using System;
    using System.Linq;
    using Antmicro.Renode.Peripherals.Analog;
    using Antmicro.Renode.Peripherals.Miscellaneous;
    using Antmicro.Renode.Peripherals.IRQControllers;
    using Antmicro.Renode.Peripherals.Timers;

    public static class Corrections
    {
        public static void Apply(Board board)
        {
            board.Machine.GetPeripheralsOfType<NRF_CLOCK>().ToList().ForEach(clock => Nrf52.Complete(board, clock));
            board.Machine.GetPeripheralsOfType<NRF52840_Timer>().ToList().ForEach(timer => AddShortcuts(board, timer));
            board.Machine.GetPeripheralsOfType<STM32_ADC>().ToList().ForEach(adc => ChooseChannelAtStart(board, adc));
            board.Machine.GetPeripheralsOfType<STM32WBA_EXTI>().ToList().ForEach(exti => SortEdges(board, exti));
        }

        // It notes every edge as a fall, and a written one does not clear that.
        private static void SortEdges(Board board, STM32WBA_EXTI exti)
        {
            const long Rpr = 0xC, Fpr = 0x10;
            var core = (STM32_EXTICore)Board.Field(exti, "core").GetValue(exti);
            var pending = core.PendingFallingInterrupts;
            board.AfterRead(exti, (offset, value) => offset switch
            {
                Rpr => (uint)(pending.Value & core.RisingEdgeMask.Value),
                Fpr => (uint)(pending.Value & core.FallingEdgeMask.Value),
                _ => value,
            });
            board.BeforeWrite(exti, (offset, value) =>
            {
                if (offset is Rpr or Fpr)
                {
                    pending.Value &= ~value;
                    // This lowers the interrupts.
                    exti.WriteDoubleWord(Rpr, value);
                }
                return offset == Fpr ? (uint)pending.Value : value;
            });
        }

        // The timer has no SHORTS register, and is read at the time when the processor last paused.
        private static void AddShortcuts(Board board, NRF52840_Timer timer)
        {
            const long Stop = 4, Clear = 0xC, FirstCompare = 0x140, Shorts = 0x200;
            var shortcuts = 0u;
            board.BeforeWrite(timer, (offset, value) =>
            {
                board.SyncTime();
                shortcuts = offset == Shorts ? value : shortcuts;
                return value;
            });
            board.AfterRead(timer, (offset, value) => offset == Shorts ? shortcuts : value);
            board.Machine.MachineReset += _ => shortcuts = 0;
            timer.EventTriggered += offset =>
            {
                var bits = shortcuts >> (int)(offset - FirstCompare) / 4;
                timer.WriteDoubleWord(Clear, bits & 1);
                timer.WriteDoubleWord(Stop, bits >> 8 & 1);
            };
        }

        // The converter takes a new channel one conversion late, and divides by zero unless SQR1 has been written.
        private static void ChooseChannelAtStart(Board board, STM32_ADC adc)
        {
            const long Cr2 = 8, Sqr3 = 0x34;
            const uint Start = 1 << 30;
            var (channels, current, length) = (Board.Field(adc, "channels"), Board.Field(adc, "currentChannel"), Board.Field(adc, "regularSequenceLen"));
            board.BeforeWrite(adc, (offset, value) =>
            {
                if (offset == Cr2 && (value & Start) != 0)
                {
                    var channel = Math.Min(adc.ReadDoubleWord(Sqr3) & 31, STM32_ADC.NumberOfChannels - 1);
                    current.SetValue(adc, ((ADCChannel[])channels.GetValue(adc))[channel]);
                    length.SetValue(adc, Math.Max(1, (uint)length.GetValue(adc)));
                }
                return value;
            });
        }
    }
}
