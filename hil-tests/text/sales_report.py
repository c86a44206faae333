"""Groups rows of a table and prints a report, as a script would."""

from collections import Counter, OrderedDict
from functools import reduce
from itertools import groupby
from operator import itemgetter

CSV = """region,item,units,price,rush
north,bolt,120,0.15,no
south,nut,300,0.05,yes
north,gear,7,12.5,yes
east,bolt,80,0.16,no
south,gear,2,13,no"""
header, *body = [line.split(",") for line in CSV.split("\n")]
converters = dict(units=int, price=float, rush=lambda s: s == "yes")
rows = [{name: converters.get(name, str)(cell) for name, cell in zip(header, cells)} for cells in body]
for row in rows:
    row["total"] = row["units"] * row["price"] * (1.1 if row["rush"] else 1)
rows.sort(key=itemgetter("region", "item"))
summary = OrderedDict()
for region, group in groupby(rows, key=itemgetter("region")):
    group = list(group)
    summary[region] = {
        "orders": len(group),
        "total": sum(r["total"] for r in group),
        "items": sorted({r["item"] for r in group}),
    }
width = max(map(len, summary))
print("{:<{w}} | {:>6} | {:>9}".format("where", "orders", "total", w=width))
print("-" * 30)
for region, stats in summary.items():
    print("{0:<{w}} | {orders:6d} | {total:9,.2f}".format(region.title(), w=width, **stats), "/".join(stats["items"]))
units = Counter()
for row in rows:
    units[row["item"]] += row["units"]
print(units.most_common(2))
best = reduce(lambda a, b: a if a["total"] >= b["total"] else b, rows)
print("best: %(item)s in %(region)s, %(total).1f" % best)
prices = sorted(r["price"] for r in rows)
mean = sum(prices) / len(prices)
print(f"{mean=:.3f}", f"median={prices[len(prices) // 2]}", f"rush={sum(r['rush'] for r in rows) / len(rows):.0%}")
