"""`argparse`."""

import argparse
import os
import sys

os.environ["COLUMNS"] = "80"
sys.stderr = sys.stdout


def even(text):
    if int(text) % 2:
        raise argparse.ArgumentTypeError(f"{text} is odd")
    return int(text)


parser = argparse.ArgumentParser("logger", description="Reads sensors " * 7, epilog="See %(prog)s -V.")
parser.add_argument("port", help="where the sensors are")
parser.add_argument("channels", nargs="*", type=int)
parser.add_argument("-r", "--sample-rate", type=float, default="2.5", help="in hertz, " * 7 + "(%(default)s)")
parser.add_argument("-v", action="count", default=0)
parser.add_argument("-V", action="version", version="%(prog)s 1.0")
parser.add_argument("--samples", type=even, nargs=2, metavar=("LOW", "HIGH"))
parser.add_argument("--secret", action="store_false", help=argparse.SUPPRESS)
either = parser.add_mutually_exclusive_group()
either.add_argument("--mode", choices=["fast", "slow"], nargs="?", const="fast")
either.add_argument("-q", action="store_true", help="quiet")
parser.add_argument_group("labels", "For the report.").add_argument("-t", dest="tags", action="append")

for line in [
    "a",
    "a 1 -2 -vvq --sample-r=3 -tx -t y --secret",
    "-vr4 --mode --samples 2 4 -- -a",
    "",
    "a b",
    "a --sample 1",
    "a --samples 2",
    "a --samples 2 3",
    "a --mode other",
    "a -q --mode",
    "a -v 1 --other",
    "a --secret=1",
    "-V",
    "-h",
]:
    try:
        print(parser.parse_args(line.split()))
    except SystemExit as ending:
        print("status", ending.code)

tool = argparse.ArgumentParser(prog="tool", formatter_class=argparse.ArgumentDefaultsHelpFormatter)
tool.add_argument("--retries", type=int, default=3, help="tries")
commands = tool.add_subparsers(dest="command", required=True, help="what to do")
write = commands.add_parser("write", aliases=["w"], help="stores bytes")
write.add_argument("data", nargs="+", type=bytes.fromhex)
write.set_defaults(run=lambda chosen: print(chosen.command, chosen.data, chosen.retries + 1))
commands.add_parser("erase", help="clears it")
chosen, unknown = tool.parse_known_args(["--retries", "1", "w", "01", "ff", "--force"])
chosen.run(chosen)
print(unknown, "data" in chosen, vars(tool.parse_args(["erase"])), write.format_usage())
tool.print_help()
