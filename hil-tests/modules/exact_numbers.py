"""`fractions` and `statistics`."""

import math
import random
import statistics
from fractions import Fraction
from statistics import NormalDist, mean, pstdev, pvariance, stdev, variance

from lib_report import fails, show

third, half = Fraction(-2, -6), Fraction(0.5)
show(third, str(third), str(Fraction(4, 2)), Fraction(), Fraction(third, half), Fraction(0.1), float(third))
for text in " -3/9 ", "1_0.2_5", ".5e-2", "7E2", "1/0", "1 / 2", "1.5/2", "", "e1":
    fails(lambda: show(Fraction(text)))
show(third + half, 1 - third, third * 6, half / third, 2 / third, half // third, -half % third, divmod(7, third * 2))
show(third + 0.5, 1.0 / half, third**2, third**-2, Fraction(1, 4) ** half, 2 ** Fraction(-1), 4**half, half * 2j)
show([(round(x), int(x), math.floor(x), math.ceil(x)) for x in (half, -half, half * 3, -5 * third)], round(third, 2))
show(third < half <= 0.5, third == 1 / 3, third > 1 / 3, Fraction(1, 3000) < 1 / 3000, half == 0.5, half < math.nan)
show(
    Fraction(2**62, 2**62 - 1) < Fraction(2**62 - 1, 2**62 - 2), {0.5: "a", 2: "b"}[half], hash(-third), sum([half] * 4)
)
show([Fraction(math.pi).limit_denominator(limit) for limit in (1, 10, 60, 100, 1000, 10**6)], half.limit_denominator(1))
fails(lambda: third / 0)

show(mean([1, 2, 3]), mean([1, 2]), mean([1, 2.0, 3]), mean([1e100, 1.0, -1e100]), mean([third, half]), mean([-1.5]))
show(mean([math.inf, 1.0]), mean([5e-324, 1e-323]), mean([2**62, 2**62]), mean(x for x in [0.0]))
show(
    variance([1, 2, 3]), pvariance([1, 2, 3]), variance([1.5, 2.5], 1.0), variance([third, half]), stdev([third, half])
)
show(pstdev([2, 4, 4, 4, 5, 5, 7, 9]), stdev([1e9 + 0.1, 1e9 + 0.2, 1e9 + 0.3]), stdev([1e200, -1e200]), pstdev([1.5]))
random.seed(1)
for _ in range(8):
    data = [random.random() * 10.0 ** random.randrange(4) - 1 for _ in range(5)]
    show(mean(data), variance(data), pstdev(data), statistics.harmonic_mean([abs(x) for x in data]))
fails(lambda: mean(data[:0]))
fails(lambda: stdev([1]))

marks = [3, 1, 4, 1, 5, 9, 2, 6, 5, 3]
show(
    statistics.median(marks), statistics.median_low(marks), statistics.median_high(marks), statistics.median([2, 1, 3])
)
show(statistics.mode("abbc"), statistics.multimode(marks), statistics.median_grouped(marks, 2), statistics.fmean(marks))
show(
    statistics.quantiles(marks), statistics.quantiles(marks, n=3, method="inclusive"), statistics.quantiles([1, 2], n=5)
)
show(round(statistics.geometric_mean([54, 24, 36]), 9), statistics.harmonic_mean([40, 60], [5, 30]))
show(statistics.fmean([1, 2], [3, 1]), statistics.harmonic_mean([1, 0]))
steps = list(range(10))
show(statistics.covariance(steps, marks), statistics.correlation(steps, marks))
show(statistics.linear_regression(steps, marks), statistics.linear_regression(steps, marks, proportional=True).slope)
fails(lambda: statistics.geometric_mean([0]))
fails(lambda: statistics.correlation([1, 1], [1, 2]))

noise = NormalDist.from_samples(marks)
show(noise, 2 * noise - NormalDist(1, 2), noise.zscore(5), noise == +noise)
show([round(x, 12) for x in (noise.pdf(1), noise.cdf(1), noise.overlap(NormalDist()), *noise.samples(2, seed=1))])
show([round(NormalDist().inv_cdf(p), 13) for p in (0.5, 0.3, 0.99, 1e-5, 1e-20)])
