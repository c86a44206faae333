# test: every processor, failed allocations
"""Runs the Clarke and Park transforms of a motor drive in both floating point and Q15."""

import math

import lib_fixed_point as fx
from lib_fixed_point import q15

INV_SQRT3 = 1 / math.sqrt(3)


def clarke(ia, ib, k):
    return ia, ia * k + ib * k + ib * k


def park(alpha, beta, sine, cosine):
    return alpha * cosine + beta * sine, beta * cosine - alpha * sine


def to_rotor_frame(ia, ib, theta, convert):
    alpha, beta = clarke(convert(ia), convert(ib), convert(INV_SQRT3))
    return park(alpha, beta, convert(math.sin(theta)), convert(math.cos(theta)))


smoothed = fx.Q15(0)
worst = 0.0
for degrees in range(7, 360, 40):
    theta = math.radians(degrees)
    amplitude = 0.6 if degrees < 300 else 1.3
    ia = amplitude * math.cos(theta - 1.2)
    ib = amplitude * math.cos(theta - 1.2 - 2 * math.pi / 3)
    d, q = to_rotor_frame(ia, ib, theta, lambda x: x)
    d_fixed, q_fixed = to_rotor_frame(ia, ib, theta, q15)
    smoothed += (q_fixed - smoothed) >> 2
    worst = max(worst, abs(d - d_fixed.value()), abs(q - q_fixed.value()))
    print(f"{degrees:3d} d={d:.5f} q={q:.5f} raw={d_fixed.raw},{q_fixed.raw} lp={smoothed.raw}")

print(f"worst error {worst:.5f} after {fx.saturations} saturations")
minus_one = q15(-1.0)
print((-minus_one).raw, (minus_one * minus_one).raw, (minus_one >> 20).raw, fx.saturations)
