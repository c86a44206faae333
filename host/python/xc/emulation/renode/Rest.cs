// Lets time pass cheaply while the processor is in `wfi` or in a sleep's loop, and until an interrupt.
namespace Xc
{
    using System;
    using Antmicro.Renode.Core;
    using Antmicro.Renode.Peripherals.CPU;
    using Antmicro.Renode.Peripherals.IRQControllers;
    using Antmicro.Renode.Time;

    public class Rest : IGPIOReceiver
    {
        public Rest(Board board, TranslationCPU cpu, ulong? doze, Action onWake)
        {
            (this.board, this.cpu, this.onWake) = (board, cpu, onWake);
            if (doze != null)
            {
                cpu.AddHook(doze.Value, (_, _) => Doze(cpu is CortexM ? 0 : 10));
            }
            cpu.AddHookAtWfiStateChange(isEntering =>
            {
                isWaiting = isEntering;
                if (!isEntering)
                {
                    onWake();
                }
            });
            var interrupts = cpu is CortexM
                ? new IGPIO[] { board.Find<NVIC>("nvic").IRQ }
                : new[] { board.Find<CoreLevelInterruptor>("clint").Connections[1], board.Find<PlatformLevelInterruptController>("plic").Connections[0] };
            Array.ForEach(interrupts, line => line.Connect(this, 0));
            board.Machine.LocalTimeSource.SyncHook += _ => ChooseQuantum();
            board.Machine.MachineReset += _ => OnGPIO(0, true);
        }

        // How long the processor will do nothing, unless it is interrupted.
        public ulong Microseconds => isWaiting ? Longest : Math.Min(cpu.SkipInstructions / cpu.PerformanceInMips, Longest);

        public void Skip(ulong microseconds)
        {
            if (cpu.SkipInstructions == 0)
            {
                cpu.SkipTime(TimeInterval.FromMicroseconds(microseconds));
                cpu.RequestReturn();
            }
        }

        public void OnGPIO(int number, bool isInterrupted)
        {
            if (isInterrupted && Microseconds > 0)
            {
                isWaiting = false;
                typeof(BaseCPU).GetProperty(nameof(cpu.SkipInstructions)).SetValue(cpu, 0UL);
                onWake();
            }
        }

        public void Reset() { }

        // An interrupt returns to the hook's address, so the argument is cleared, or the time would pass again.
        private void Doze(int argument)
        {
            Skip(cpu.GetRegister(argument).RawValue);
            cpu.SetRegister(argument, 0u);
        }

        // Each quantum costs much, and some models act only between two. So it is long only while nothing can happen.
        private void ChooseQuantum()
        {
            var nextTimer = (ulong)((BaseClockSource)board.Machine.ClockSource).NearestLimitIn.TotalMicroseconds + 1;
            board.Machine.LocalTimeSource.Quantum = TimeInterval.FromMicroseconds(Math.Max(Math.Min(Microseconds, nextTimer), UsualQuantum));
        }

        public const ulong UsualQuantum = 100;
        private const ulong Longest = 100_000;

        private bool isWaiting;
        private readonly Board board;
        private readonly TranslationCPU cpu;
        private readonly Action onWake;
    }
}
