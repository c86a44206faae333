"""Writes runtime/lib/numpy/random/_edges.py: the widths of the layers of Marsaglia and Tsang's ziggurats.

Each of the 256 layers has the same area, so each width follows from the one below. A sample is a width times a random
fraction, so to give numpy's bits the widths are computed at the precision that numpy's were.
"""

import math
import struct
from decimal import Decimal, getcontext
from pathlib import Path

OUTPUT = Path(__file__).parent.parent / "runtime/lib/numpy/random/_edges.py"


def main() -> None:
    getcontext().prec = 60
    header = (
        '"""Doubles: the base layer, then the others from the top down. Written by scripts/ziggurat_tables.py."""\n'
    )
    OUTPUT.write_text(header + definition("NORMAL", normal()) + definition("EXPONENTIAL", exponential()))


def normal() -> list[float]:
    """In doubles, with each function correctly rounded."""
    start, area = 3.654152885361009, 0.004928673233974652
    edges = [start]
    for layer in range(254, 0, -1):
        # The library that made numpy's table rounded one exponential the other way.
        height = math.nextafter(bell(edges[-1]), 1) if layer == 37 else bell(edges[-1])
        edges.append(math.sqrt(-2 * float(Decimal(area / edges[-1] + height).ln())))
    return [area / bell(start), *reversed(edges)]


def bell(x: float) -> float:
    return float(Decimal(-0.5 * x * x).exp())


def exponential() -> list[float]:
    start = Decimal("7.69711747013104971404462804811")
    area, edges = (start + 1) * (-start).exp(), [start]
    for _ in range(254):
        edges.append(-(area / edges[-1] + (-edges[-1]).exp()).ln())
    return [float(edge) for edge in (start + 1, *reversed(edges))]


def definition(name: str, edges: list[float]) -> str:
    rows = (struct.pack("<d", edge) for edge in edges)
    escaped = "".join(f"\\x{byte:02x}" for row in rows for byte in row)
    lines = (f'    b"{escaped[start : start + 96]}"\n' for start in range(0, len(escaped), 96))
    return f"\n{name} = (\n{''.join(lines)})\n"


if __name__ == "__main__":
    main()
