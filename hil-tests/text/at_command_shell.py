COMMANDS = {}


def command(name, *types, help=""):
    def register(fn):
        COMMANDS[name] = (fn, types, help or fn.__doc__)
        return fn

    return register


settings = {"baud": 9600, "name": "node", "gain": 1.0}


@command("BAUD", int)
def baud(rate):
    "set the baud rate"
    if rate not in (9600, 19200, 115200):
        raise ValueError("bad rate %d" % rate)
    settings["baud"] = rate


@command("CAL", float, float, help="two-point calibration")
def calibrate(low, high):
    settings["gain"] = 100 / (high - low)
    return f"{settings['gain']:.4g}"


@command("NAME", str)
def name(text):
    "rename"
    old, settings["name"] = settings["name"], text.strip('"')
    return old


@command("HELP")
def show_help():
    "this list"
    return "; ".join(f"{k}({', '.join(t.__name__ for t in v[1])}): {v[2]}" for k, v in sorted(COMMANDS.items()))


def execute(line):
    if not line.upper().startswith("AT+"):
        return "ERROR"
    verb, _, rest = line[3:].partition("=")
    try:
        fn, types, _ = COMMANDS[verb.upper()]
        args = [t(a) for t, a in zip(types, rest.split(","))] if rest else []
        result = fn(*args)
    except KeyError as e:
        return f"ERROR unknown {e}"
    except (ValueError, ZeroDivisionError) as e:
        return f"ERROR {e}"
    return "OK" if result is None else f"+{verb}: {result}"


for line in [
    "at+baud=115200",
    "AT+BAUD=12",
    "AT+BAUD=x",
    "AT+CAL=2,7.5",
    "AT+CAL=1,1",
    'AT+NAME="probe"',
    "AT+NOPE",
    "hello",
    "AT+HELP",
]:
    print(f"{line!r:24}{execute(line)}")
print(settings)
