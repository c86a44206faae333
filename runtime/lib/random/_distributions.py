"""Real-valued distributions. Each draws and rounds in the order that CPython does, which fixes the sequence."""

from math import acos, cos, e, exp, log, pi, sin, sqrt, tau
from typing import Any

from _xc.control.raising import fail


class Distributions:
    """A subclass has `random()` and `gauss_next`."""

    def uniform(self, a: Any, b: Any) -> Any:
        return a + (b - a) * self.random()

    def triangular(self, low: Any = 0.0, high: Any = 1.0, mode: Any = None) -> Any:
        fraction = self.random()
        if mode is not None and high == low:
            return low
        peak = 0.5 if mode is None else (mode - low) / (high - low)
        if fraction > peak:
            return high + (low - high) * sqrt((1.0 - fraction) * (1.0 - peak))
        return low + (high - low) * sqrt(fraction * peak)

    def gauss(self, mu: Any = 0.0, sigma: Any = 1.0) -> Any:
        """Box and Muller's method, which gives two at a time."""
        deviate, self.gauss_next = self.gauss_next, None
        if deviate is None:
            angle = self.random() * tau
            radius = sqrt(-2.0 * log(1.0 - self.random()))
            deviate, self.gauss_next = cos(angle) * radius, sin(angle) * radius
        return mu + deviate * sigma

    def normalvariate(self, mu: Any = 0.0, sigma: Any = 1.0) -> Any:
        """Kinderman and Monahan's ratio of uniforms. The constant is 4 * exp(-0.5) / sqrt(2)."""
        while True:
            numerator = self.random() - 0.5
            denominator = 1.0 - self.random()
            deviate = 1.7155277699214135 * numerator / denominator
            if deviate * deviate / 4.0 <= -log(denominator):
                return mu + deviate * sigma

    def lognormvariate(self, mu: Any, sigma: Any) -> float:
        return exp(self.normalvariate(mu, sigma))

    def expovariate(self, lambd: Any) -> float:
        return -log(1.0 - self.random()) / lambd

    def paretovariate(self, alpha: Any) -> float:
        return (1.0 - self.random()) ** (-1.0 / alpha)

    def weibullvariate(self, alpha: Any, beta: Any) -> float:
        return alpha * (-log(1.0 - self.random())) ** (1.0 / beta)

    def vonmisesvariate(self, mu: Any, kappa: Any) -> float:
        """Best and Fisher's rejection from a wrapped Cauchy distribution."""
        if kappa <= 1e-6:
            return tau * self.random()
        spread = 0.5 / kappa
        envelope = spread + sqrt(1.0 + spread * spread)
        while True:
            cosine = cos(pi * self.random())
            ratio = cosine / (envelope + cosine)
            test = self.random()
            if test < 1.0 - ratio * ratio or test <= (1.0 - ratio) * exp(ratio):
                break
        inverse = 1.0 / envelope
        offset = acos((inverse + cosine) / (1.0 + inverse * cosine))
        return (mu + offset if self.random() > 0.5 else mu - offset) % tau

    def gammavariate(self, alpha: Any, beta: Any) -> float:
        if alpha <= 0.0 or beta <= 0.0:
            fail(ValueError, "gammavariate: alpha and beta must be > 0.0")
        if alpha == 1.0:
            return -log(1.0 - self.random()) * beta
        return (self._humped_gamma(alpha) if alpha > 1.0 else self._steep_gamma(alpha)) * beta

    def _humped_gamma(self, shape: Any) -> float:
        """Cheng's method. The constants are log(4) and 1 + log(4.5)."""
        root = sqrt(2.0 * shape - 1.0)
        while True:
            first = self.random()
            if 1e-7 < first < 0.9999999:
                area = first * first * (1.0 - self.random())
                logistic = log(first / (1.0 - first)) / root
                candidate = shape * exp(logistic)
                bound = shape - 1.3862943611198906 + (shape + root) * logistic - candidate
                if bound + 2.504077396776274 - 4.5 * area >= 0.0 or bound >= log(area):
                    return candidate

    def _steep_gamma(self, shape: Any) -> float:
        """Ahrens and Dieter's algorithm GS."""
        top = (e + shape) / e
        while True:
            point = top * self.random()
            candidate = point ** (1.0 / shape) if point <= 1.0 else -log((top - point) / shape)
            if self.random() <= (exp(-candidate) if point <= 1.0 else candidate ** (shape - 1.0)):
                return candidate

    def betavariate(self, alpha: Any, beta: Any) -> float:
        share = self.gammavariate(alpha, 1.0)
        return share / (share + self.gammavariate(beta, 1.0)) if share else 0.0
