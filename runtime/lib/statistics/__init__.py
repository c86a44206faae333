"""Averages, spreads and fits of data."""

from statistics._averages import fmean, geometric_mean, harmonic_mean, mean
from statistics._exact import StatisticsError
from statistics._normal import NormalDist
from statistics._ranks import median, median_grouped, median_high, median_low, mode, multimode, quantiles
from statistics._relations import LinearRegression, correlation, covariance, linear_regression
from statistics._spreads import pstdev, pvariance, stdev, variance
