// One machine: its time, its resets and its memory.
namespace Xc
{
    using System;
    using System.Collections.Generic;
    using System.Linq;
    using System.Reflection;
    using Antmicro.Renode.Core;
    using Antmicro.Renode.Core.Structure;
    using Antmicro.Renode.Peripherals;
    using Antmicro.Renode.Peripherals.Bus;
    using Antmicro.Renode.Peripherals.CPU;
    using Antmicro.Renode.Peripherals.Timers;
    using Antmicro.Renode.Peripherals.UART;
    using Antmicro.Renode.Time;
    using Newtonsoft.Json.Linq;
    using Range = Antmicro.Renode.Core.Range;

    public class Board
    {
        public Board(Link link, IMachine machine, JObject description)
        {
            (Link, Machine, Bus) = (link, machine, machine.SystemBus);
            cpu = (TranslationCPU)Bus.GetCPUs().Single();
            (entry, ring) = ((uint)description["entry"], (uint)description["ring"]);
            alarm = OnAlarm;
            machine.ClockSource.AddClockEntry(new ClockEntry(LookInterval, Nanoseconds, alarm, machine, "xc"));
            machine.MachineReset += _ => OnReset();
            cpu.AddHook((ulong)description["main"], (_, _) => OnMain());
            rest = new Rest(this, cpu, (ulong?)description["doze"], OnWake);
            cpu.Halted += halt => { if (halt.Reason == HaltReason.Abort) Link.Stop("locked up"); };
            if (cpu is CortexM)
            {
                const long Aircr = 0xD0C;
                BeforeWrite(Find<IBusPeripheral>("nvic"), (offset, value) =>
                {
                    if (offset != Aircr || (value & 4) == 0)
                    {
                        return value;
                    }
                    // The program runs on for a moment, and Renode would reset once for each time that it asks.
                    var isFirst = resetCause == null;
                    resetCause ??= "software";
                    return isFirst ? value : 0;
                });
            }
            ports = description["ports"].Select(it => Port.Of(this, (string)it[0], (int)it[1])).ToList();
            buses = new Buses(this, description);
            Corrections.Apply(this);
        }

        // With the cause.
        public event Action<string> HasReset;

        public Link Link { get; }

        public IMachine Machine { get; }

        public IBusController Bus { get; }

        public ulong Now => Machine.ClockSource.CurrentValue.Ticks * (Nanoseconds / TimeInterval.TicksPerSecond);

        public T Find<T>(string name) where T : class, IPeripheral =>
            Machine.TryGetByName<T>("sysbus." + name, out var found) ? found : throw new ArgumentException($"it has no {name}");

        // Without this, the time is that at which the processor last paused.
        public void SyncTime()
        {
            if (cpu.OnPossessedThread && !Link.IsStopped)
            {
                cpu.SyncTime();
            }
        }

        public void BeforeWrite(IBusPeripheral peripheral, Func<long, uint, uint> hook) =>
            Bus.SetHookBeforePeripheralWrite<uint>(peripheral, (value, offset) => hook(offset, value));

        public void AfterRead(IBusPeripheral peripheral, Func<long, uint, uint> hook) =>
            Bus.SetHookAfterPeripheralRead<uint>(peripheral, (value, offset) => hook(offset, value));

        public static FieldInfo Field(object model, string name) =>
            model.GetType().GetField(name, BindingFlags.Instance | BindingFlags.NonPublic)
                ?? throw new MissingFieldException($"this version of Renode has no {model.GetType().Name}.{name}");

        public void RunUntil(ulong time)
        {
            nextTick = Environment.TickCount64 + TickInterval;
            if (time != until)
            {
                until = time;
                SetAlarm();
            }
        }

        public object Obey(string name, JObject command)
        {
            var address = (ulong?)command["address"] ?? 0;
            switch (name)
            {
                case "start":
                    FillHoles(command["holes"]);
                    Restart();
                    return null;
                case "reset":
                    resetCause = (string)command["cause"];
                    Machine.RequestReset();
                    // It happens between two quanta, and the program must do no more until then.
                    rest.Skip(Rest.UsualQuantum);
                    return null;
                case "watch":
                    request = (uint)command["request"];
                    return null;
                case "read":
                    var count = (int)command["count"];
                    var isMemory = count == 0 || Bus.FindMemory(address) != null && Bus.FindMemory(address + (ulong)count - 1) != null;
                    return new { data = isMemory ? Convert.ToHexString(count == 0 ? new byte[0] : Bus.ReadBytes(address, count)) : null };
                case "write":
                    Bus.WriteBytes(Convert.FromHexString((string)command["data"]), address);
                    return null;
                case "fill":
                    var bytes = new byte[(int)command["count"]];
                    Array.Fill(bytes, (byte)command["byte"]);
                    Bus.WriteBytes(bytes, address);
                    return null;
                case "read_register":
                    return new { value = Bus.ReadDoubleWord(address) };
                case "write_register":
                    Bus.WriteDoubleWord(address, (uint)command["value"]);
                    return null;
                case "registers":
                    var (stack, link, frame) = cpu is CortexM ? (13, 14, 7) : (2, 1, 8);
                    return new { pc = cpu.PC.RawValue, stack = Register(stack), link = Register(link), frame = Register(frame) };
                case "map":
                    Map(address, (ulong)command["size"], (offset, value) => Link.Stop("register", new { address, offset, value }));
                    return null;
                case "frequencies":
                    foreach (var (peripheral, frequency) in (JObject)command["of"])
                    {
                        SetFrequency(Find<IPeripheral>(peripheral), (uint)frequency);
                    }
                    return null;
                case "pin":
                    var number = (int)command["number"];
                    var port = ports.Find(it => it.First <= number && number < it.First + it.Count);
                    (port ?? throw new ArgumentException($"it has no pin {number}")).Wire(number, command);
                    return null;
                default:
                    return buses.Obey(name, command);
            }
        }

        private ulong Register(int number) => cpu.GetRegister(number).RawValue;

        private void SetFrequency(IPeripheral peripheral, uint frequency)
        {
            if (peripheral == cpu)
            {
                cpu.PerformanceInMips = Math.Max(1, frequency / 1_000_000);
            }
            else if (peripheral.GetType().GetProperty("Frequency") is PropertyInfo property)
            {
                property.SetValue(peripheral, Convert.ChangeType(frequency, property.PropertyType));
                if (peripheral is STM32_Timer)
                {
                    // Each of its channels is a timer of its own.
                    foreach (var channel in (LimitTimer[])Field(peripheral, "ccTimers").GetValue(peripheral))
                    {
                        channel.Frequency = frequency;
                    }
                }
            }
            else
            {
                var field = Field(peripheral, peripheral is SiFive_UART ? "inputClockFrequency" : "frequency");
                field.SetValue(peripheral, Convert.ChangeType(frequency, field.FieldType));
            }
        }

        private void Map(ulong address, ulong size, Func<long, uint?, uint> access) =>
            Bus.Register(new Registers(this, access), new BusRangeRegistration(new Range(address, size)));

        // Renode reads zero where there is nothing. The chip faults.
        private void FillHoles(JToken holes)
        {
            var taken = Bus.GetRegisteredPeripherals().Select(it => it.RegistrationPoint.Range).OrderBy(it => it.StartAddress).ToList();
            foreach (var hole in holes)
            {
                var (start, end) = ((ulong)hole[0], (ulong)hole[1]);
                foreach (var range in taken.Where(it => it.StartAddress < end).Append(new Range(end, 1)))
                {
                    var first = start;
                    if (first < range.StartAddress)
                    {
                        Map(first, range.StartAddress - first, (offset, _) => Link.Stop("bad access", new { address = first + (ulong)offset }));
                    }
                    start = Math.Max(start, range.EndAddress + 1);
                }
            }
        }

        private void Restart()
        {
            if (cpu is CortexM cortex)
            {
                cortex.VectorTableOffset = entry;
            }
            else
            {
                cpu.PC = entry;
            }
            ports.ForEach(port => port.Restart());
        }

        private void OnReset()
        {
            var cause = resetCause ?? "watchdog";
            (resetCause, hasReachedMain) = (null, false);
            Restart();
            HasReset?.Invoke(cause);
            Link.Stop("reset", new { cause });
        }

        private void OnMain()
        {
            SyncTime();
            if (!hasReachedMain)
            {
                hasReachedMain = true;
                Link.Stop("main");
            }
        }

        private void OnWake()
        {
            if (nextLook > Now + LookInterval)
            {
                nextLook = Now + LookInterval;
                SetAlarm();
            }
        }

        private void OnAlarm()
        {
            nextLook = Now + LookInterval;
            var isAsking = request != 0 && Bus.ReadDoubleWord(request) != 0;
            if (hasReachedMain && (isAsking || Bus.ReadDoubleWord(ring) != Bus.ReadDoubleWord(ring + 4)))
            {
                Link.Stop("channel");
            }
            else if (Now >= until || Link.HasLog)
            {
                Link.Stop("time");
            }
            else if (Environment.TickCount64 >= nextTick)
            {
                Link.Stop("tick");
            }
            nextLook += rest.Microseconds * 1000;
            SetAlarm();
        }

        private void SetAlarm()
        {
            var now = Now;
            var delay = Math.Max(Math.Min(Link.IsClosed ? nextLook : until, nextLook), now + 1) - now;
            Machine.ClockSource.ExchangeClockEntryWith(alarm, it => it.With(period: delay, value: 0));
            if (cpu.OnPossessedThread)
            {
                cpu.RequestReturn();
            }
        }

        private const ulong Nanoseconds = 1_000_000_000;
        // How often output and the log are reported in emulated nanoseconds, and a sign of life in real milliseconds.
        private const ulong LookInterval = 1_000_000;
        private const long TickInterval = 50;

        private ulong until, nextLook = LookInterval;
        private long nextTick;
        private uint request;
        private bool hasReachedMain;
        private string resetCause;
        private readonly uint entry, ring;
        private readonly Action alarm;
        private readonly TranslationCPU cpu;
        private readonly List<Port> ports;
        private readonly Buses buses;
        private readonly Rest rest;
    }

    // Addresses that a function serves. It gets null for a read.
    [AllowedTranslations(AllowedTranslation.ByteToDoubleWord | AllowedTranslation.WordToDoubleWord)]
    public class Registers : IDoubleWordPeripheral
    {
        public Registers(Board board, Func<long, uint?, uint> access)
        {
            (this.board, this.access) = (board, access);
        }

        private readonly Board board;
        private readonly Func<long, uint?, uint> access;

        public uint ReadDoubleWord(long offset)
        {
            board.SyncTime();
            return access(offset, null);
        }

        public void WriteDoubleWord(long offset, uint value)
        {
            board.SyncTime();
            access(offset, value);
        }

        public void Reset() { }
    }
}
