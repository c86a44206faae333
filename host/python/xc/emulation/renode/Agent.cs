// Runs machines in Renode, one after another, as `_agent.py` commands through two pipes.
namespace Xc
{
    using System;
    using System.IO;
    using System.Linq;
    using System.Threading;
    using Antmicro.Renode.Core;
    using Antmicro.Renode.UserInterface;
    using Antmicro.Renode.Utilities;
    using Microsoft.Win32.SafeHandles;
    using Newtonsoft.Json;
    using Newtonsoft.Json.Linq;

    public static class AgentExtensions
    {
        // The monitor's command `emulation ServeXc COMMANDS REPLIES`.
        public static void ServeXc(this Emulation _, int commandPipe, int replyPipe)
        {
            var link = new Link(commandPipe, replyPipe);
            while (true)
            {
                var emulation = EmulationManager.Instance.CurrentEmulation;
                link.Open();
                link.Serve();
                if (!link.IsClosed)
                {
                    emulation.MasterTimeSource.AdvanceImmediately = true;
                    emulation.StartAll();
                    link.WaitUntilClosed();
                }
                Link.Monitor("Clear");
                link.Send(new JObject());
            }
        }
    }

    public class Link
    {
        public Link(int commandPipe, int replyPipe)
        {
            commands = new StreamReader(new FileStream(new SafeFileHandle((IntPtr)commandPipe, true), FileAccess.Read));
            replies = new StreamWriter(new FileStream(new SafeFileHandle((IntPtr)replyPipe, true), FileAccess.Write));
        }

        public static void Monitor(string line)
        {
            var output = new CommandInteractionEater();
            var monitor = (Antmicro.Renode.UserInterface.Monitor)ObjectCreator.Instance.GetSurrogate(
                typeof(Antmicro.Renode.UserInterface.Monitor));
            if (!monitor.Parse(line, output) || output.HasError)
            {
                throw new InvalidOperationException($"{line}: {output.GetError()}{output.GetContents()}");
            }
        }

        public bool IsStopped { get; private set; }

        public bool IsClosed => closed.IsSet;

        public bool HasLog => log.Count > 0;

        public void Open()
        {
            closed.Reset();
            board = null;
            log = new JArray();
        }

        public void WaitUntilClosed() => closed.Wait();

        public void Record(string kind, int number, int? value)
        {
            lock (this)
            {
                log.Add(new JArray(board?.Now ?? 0, kind, number, value));
            }
        }

        // Reports an event, and gives the answer that comes with the command to resume. No emulated time passes.
        public uint Stop(string name, object details = null)
        {
            lock (this)
            {
                if (IsClosed || IsStopped)
                {
                    return 0;
                }
                var message = details == null ? new JObject() : JObject.FromObject(details);
                message["event"] = name;
                Send(message);
                return Serve();
            }
        }

        public uint Serve()
        {
            IsStopped = true;
            while (true)
            {
                var line = commands.ReadLine();
                if (line == null)
                {
                    System.Diagnostics.Process.GetCurrentProcess().Kill();
                }
                var command = JObject.Parse(line);
                var name = (string)command["do"];
                if (name == "resume" || name == "close")
                {
                    IsStopped = false;
                    if (name == "close")
                    {
                        closed.Set();
                        return 0;
                    }
                    board.RunUntil((ulong)command["until"]);
                    return (uint?)command["answer"] ?? 0;
                }
                Send(Obey(name, command));
            }
        }

        public void Send(JObject message)
        {
            message["time"] = IsClosed ? 0 : board?.Now ?? 0;
            message["log"] = log;
            log = new JArray();
            replies.WriteLine(message.ToString(Formatting.None));
            replies.Flush();
        }

        private JObject Obey(string name, JObject command)
        {
            try
            {
                if (name == "create")
                {
                    Monitor("mach create");
                    Monitor("machine LoadPlatformDescription @board.repl");
                    board = new Board(this, EmulationManager.Instance.CurrentEmulation.Machines.Single(), command);
                    return new JObject();
                }
                return JObject.FromObject(board.Obey(name, command) ?? new object());
            }
            catch (Exception error)
            {
                // The first two are refusals. Any other is a surprise, and comes with its place.
                var cause = error.GetBaseException();
                var isRefusal = cause is InvalidOperationException or Antmicro.Renode.Exceptions.RecoverableException;
                return new JObject { ["error"] = isRefusal ? cause.Message : cause.ToString() };
            }
        }

        private Board board;
        private JArray log;
        private readonly ManualResetEventSlim closed = new ManualResetEventSlim();
        private readonly StreamReader commands;
        private readonly StreamWriter replies;
    }
}
