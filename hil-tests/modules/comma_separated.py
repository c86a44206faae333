import csv


def show(action):
    try:
        print(ascii(action()))
    except (csv.Error, TypeError, ValueError) as error:
        print(type(error).__name__, error)


class File:
    def write(self, text):
        print(ascii(text))
        return len(text)


class Pipes(csv.excel):
    delimiter = "|"
    quoting = csv.QUOTE_NONE
    escapechar = "\\"


rows = csv.reader(["name,volts\r\n", '"a, ""b""",1.5\n', "\n", '"two\n', 'lines",é\n', "x,"])
for row in rows:
    print(rows.line_num, [field.upper() for field in row])
show(lambda: list(csv.reader(['1; "a"; 2.5'], delimiter=";", skipinitialspace=True, quoting=csv.QUOTE_NONNUMERIC)))
show(lambda: list(csv.reader([r'a\|b|"c"'], Pipes)))
show(lambda: list(csv.reader(['"a"b'], strict=True)))
show(lambda: list(csv.reader(['"a'], strict=True)))
show(lambda: csv.reader([], delimiter="ab"))
show(lambda: csv.reader([], "missing"))
records = csv.DictReader(["a,b", "1,2", "", "3", "4,5,6"])
for record in records:
    print(record, int(record["a"]) + 1)
print(records.fieldnames, records.line_num)

print(csv.writer(File()).writerow(["a,b", 'say "hi"', 1, 2.5, None, "x\ny"]))
csv.writer(File(), quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n").writerows([("a", 1), [""], []])
csv.writer(File(), Pipes()).writerow(["a|b", "c"])
show(lambda: csv.writer(File(), quoting=csv.QUOTE_NONE).writerow([","]))
csv.register_dialect("colons", "unix", delimiter=":")
table = csv.DictWriter(File(), ["a", "b"], restval="-", dialect="colons")
table.writeheader()
table.writerows([{"a": 1}, {"b": 2, "a": 3}])
show(lambda: table.writerow({"c": 1}))
print(csv.list_dialects(), csv.get_dialect("colons").delimiter, csv.field_size_limit(2))
show(lambda: list(csv.reader(["abc"])))
