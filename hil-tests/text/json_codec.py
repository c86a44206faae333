"""Reads and writes JSON by hand."""

ESCAPES = {'"': '"', "\\": "\\", "n": "\n", "t": "\t"}


def skip(s, i):
    while i < len(s) and s[i] in " \t\r\n":
        i += 1
    return i


def parse_value(s, i):
    i = skip(s, i)
    if s[i] == "{":
        obj = {}
        i = skip(s, i + 1)
        while s[i] != "}":
            key, i = parse_string(s, skip(s, i))
            i = skip(s, i)
            assert s[i] == ":", "colon expected at %d" % i
            obj[key], i = parse_value(s, i + 1)
            i = skip(s, i)
            i += s[i] == ","
        return obj, i + 1
    if s[i] == "[":
        arr = []
        i = skip(s, i + 1)
        while s[i] != "]":
            item, i = parse_value(s, i)
            arr.append(item)
            i = skip(s, i)
            if s[i] == ",":
                i += 1
        return arr, i + 1
    if s[i] == '"':
        return parse_string(s, i)
    for word, value in (("true", True), ("false", False), ("null", None)):
        if s.startswith(word, i):
            return value, i + len(word)
    j = i
    while j < len(s) and s[j] in "+-0123456789.eE":
        j += 1
    text = s[i:j]
    try:
        return int(text), j
    except ValueError:
        return float(text), j


def parse_string(s, i):
    out = []
    i += 1
    while s[i] != '"':
        if s[i] == "\\":
            i += 1
            out.append(ESCAPES[s[i]])
        else:
            out.append(s[i])
        i += 1
    return "".join(out), i + 1


def dumps(v, indent=0):
    pad = "  " * (indent + 1)
    if v is None:
        return "null"
    elif isinstance(v, bool):
        return str(v).lower()
    elif isinstance(v, (int, float)):
        return repr(v)
    elif isinstance(v, str):
        return '"%s"' % v.replace("\n", "\\n")
    elif isinstance(v, (list, tuple)):
        return "[" + ", ".join(dumps(x, indent) for x in v) + "]"
    rows = [f"{pad}{dumps(k)}: {dumps(x, indent + 1)}" for k, x in sorted(v.items())]
    return "{\n" + ",\n".join(rows) + "\n" + pad[2:] + "}"


doc, _ = parse_value('{"id": 7, "gain": [1.5, -2e3, null], "net": {"up": true, "name": "a\\nb"}}', 0)
doc["net"]["retries"] = doc["id"] + 1
doc["gain"].append((1, 2))
print(dumps(doc))
print(doc.get("missing", {}).get("x"), len(doc["gain"]))
for bad in ['{"a" 1}', "[1, ", "nope"]:
    try:
        parse_value(bad, 0)
    except Exception as error:
        print(f"{type(error).__name__}: {error}")
