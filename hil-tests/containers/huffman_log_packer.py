# test: failed allocations
"""Compresses a telemetry log with a canonical Huffman code and unpacks it again."""

import heapq
import math
from collections import Counter

LOG = "T=21.5;T=21.5;T=21.6;H=40;T=21.6;T=21.7;H=41;P=1013;T=21.7;T=21.5;H=40;P=1012;"


class Node:
    def __init__(self, weight, symbol, left=None, right=None):
        self.weight = weight
        self.symbol = symbol
        self.left = left
        self.right = right

    def __lt__(self, other):
        return self.weight < other.weight


def depths(node, depth=0):
    if node.left is None or node.right is None:
        yield depth, node.symbol
    else:
        yield from depths(node.left, depth + 1)
        yield from depths(node.right, depth + 1)


def build_codes(counts):
    heap = [Node(weight, symbol) for symbol, weight in counts.items()]
    heapq.heapify(heap)
    while len(heap) > 1:
        a = heapq.heappop(heap)
        heapq.heapreplace(heap, Node(a.weight + heap[0].weight, "", a, heap[0]))
    codes, code, previous = {}, 0, 0
    for length, symbol in sorted(depths(heap[0])):
        code <<= length - previous
        codes[symbol] = format(code, f"0{length}b")
        code, previous = code + 1, length
    return codes


def pack(text, codes):
    bits = "".join(codes[c] for c in text)
    bits += "0" * (-len(bits) % 8)
    return bytes(int(bits[i : i + 8], 2) for i in range(0, len(bits), 8))


def unpack(blob, codes, count):
    symbols = {code: symbol for symbol, code in codes.items()}
    out, prefix = [], ""
    for bit in (b for byte in blob for b in bin(byte)[2:].zfill(8)):
        prefix += bit
        if prefix in symbols and len(out) < count:
            out.append(symbols[prefix])
            prefix = ""
    return "".join(out)


counts = Counter(LOG)
print(counts.most_common(5), counts["Z"], counts.total())
codes = build_codes(counts)
for symbol, code in codes.items():
    print(f"{symbol!r} x{counts[symbol]:<3}{code:>8}")
blob = pack(LOG, codes)
entropy = -sum(n * math.log2(n / len(LOG)) for n in counts.values()) / 8
print(blob.hex(" ", 4))
print(f"{len(LOG)} -> {len(blob)} bytes ({len(blob) / len(LOG):.1%}), bound {entropy:.2f}")
print(unpack(blob, codes, len(LOG)) == LOG)
fields = Counter(record[0] for record in LOG.rstrip(";").split(";"))
print(fields, fields - Counter("TTHHH"))
