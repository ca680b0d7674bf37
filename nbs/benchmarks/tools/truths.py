"""Densities with known formulas, to sample from and to score estimates against."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import stats as st


@dataclass(frozen=True)
class Truth:
    """A mixture of frozen scipy distributions, as (weight, distribution) pairs."""

    parts: tuple[tuple[float, Any], ...]

    @property
    def shares(self) -> np.ndarray:
        weights = np.array([weight for weight, _ in self.parts])
        return weights / weights.sum()

    def pdf(self, t: np.ndarray) -> np.ndarray:
        return self.shares @ np.array([part.pdf(t) for _, part in self.parts])

    def sample(self, n: int, rng: np.random.Generator) -> np.ndarray:
        sizes = rng.multinomial(n, self.shares)
        draws = [p.rvs(k, random_state=rng) for (_, p), k in zip(self.parts, sizes, strict=True)]
        return rng.permutation(np.concatenate(draws))

    def quadrature(self) -> tuple[np.ndarray, np.ndarray]:
        """Midpoints and widths of cells that are fine in every part and on both sides of edges."""
        levels = st.norm.cdf(np.linspace(-4.5, 4.5, 1600 // len(self.parts)))
        cuts = [part.ppf(levels) for _, part in self.parts]
        low, high = np.quantile(np.concatenate(cuts), [0.25, 0.75])
        cuts.append(np.linspace(2 * low - high, 2 * high - low, 1200))
        near = (high - low) * np.geomspace(1e-5, 10, 80)
        for edge in {e for _, part in self.parts for e in part.support() if np.isfinite(e)}:
            cuts += [edge - near, [edge], edge + near]
        edges = np.unique(np.concatenate(cuts))
        return (edges[1:] + edges[:-1]) / 2, np.diff(edges)


def mix(*parts: tuple[float, Any]) -> Truth:
    return Truth(parts)


def one(distribution: Any) -> Truth:
    return mix((1, distribution))


def normals(*parts: tuple[float, float, float]) -> Truth:
    return mix(*((weight, st.norm(mean, sd)) for weight, mean, sd in parts))


MARRON_WAND = {
    "Gaussian": normals((1, 0, 1)),
    "skewed unimodal": normals((1, 0, 1), (1, 1 / 2, 2 / 3), (3, 13 / 12, 5 / 9)),
    "strongly skewed": normals(*((1, 3 * ((2 / 3) ** k - 1), (2 / 3) ** k) for k in range(8))),
    "kurtotic": normals((2, 0, 1), (1, 0, 0.1)),
    "outlier": normals((1, 0, 1), (9, 0, 0.1)),
    "bimodal": normals((1, -1, 2 / 3), (1, 1, 2 / 3)),
    "separated bimodal": normals((1, -1.5, 0.5), (1, 1.5, 0.5)),
    "skewed bimodal": normals((3, 0, 1), (1, 1.5, 1 / 3)),
    "trimodal": normals((9, -1.2, 0.6), (9, 1.2, 0.6), (2, 0, 0.25)),
    "claw": normals((5, 0, 1), *((1, k / 2 - 1, 0.1) for k in range(5))),
    "double claw": normals(
        (0.49, -1, 2 / 3), (0.49, 1, 2 / 3), *((1 / 350, (k - 3) / 2, 0.01) for k in range(7))
    ),
    "asymmetric claw": normals(
        (0.5, 0, 1), *((2.0 ** (1 - k) / 31, k + 0.5, 2.0**-k / 10) for k in range(-2, 3))
    ),
    "asymmetric double claw": normals(
        *((0.46, 2 * k - 1, 2 / 3) for k in (0, 1)),
        *((1 / 300, -k / 2, 0.01) for k in (1, 2, 3)),
        *((7 / 300, k / 2, 0.07) for k in (1, 2, 3)),
    ),
    "smooth comb": normals(
        *((2 ** (5 - k), (65 - 96 / 2**k) / 21, 32 / 63 / 2**k) for k in range(6))
    ),
    "discrete comb": normals(
        *((6, (12 * k - 15) / 7, 2 / 7) for k in range(3)),
        *((1, 2 * k / 7, 1 / 21) for k in (8, 9, 10)),
    ),
}

NON_GAUSSIAN = {
    "lognormal": one(st.lognorm(1)),
    "gamma(2)": one(st.gamma(2)),
    "exponential": one(st.expon()),
    "Gumbel": one(st.gumbel_r()),
    "Pareto(3)": one(st.pareto(3)),
    "Student(3)": one(st.t(3)),
    "Cauchy": one(st.cauchy()),
    "Laplace": one(st.laplace()),
    "uniform": one(st.uniform()),
    "beta(2, 5)": one(st.beta(2, 5)),
    "half normal": one(st.halfnorm()),
    "two lognormals": mix((3, st.lognorm(0.5)), (2, st.lognorm(0.25, scale=12))),
    "exponential and peak": mix((7, st.expon()), (3, st.norm(5, 0.3))),
    "two Students": mix((1, st.t(4, -3, 0.4)), (1, st.t(4, 2, 1.5))),
    "peak on a uniform": mix((7, st.uniform(0, 10)), (3, st.laplace(4, 0.3))),
}

FIRST = MARRON_WAND | NON_GAUSSIAN

# Written down before the estimator, and scored only once its design and constants were fixed.
SECOND = {
    "three scales": normals((5, 0, 2), (3, 3, 0.5), (2, -2, 0.1)),
    "four even peaks": normals(*((1, 3.5 * k, 1) for k in range(4))),
    "shoulder": normals((7, 0, 1), (3, 2, 0.7)),
    "small far group": normals((19, 0, 1), (1, 8, 0.4)),
    "Weibull(1.5)": one(st.weibull_min(1.5)),
    "mirrored Weibull(2.5)": one(st.weibull_max(2.5)),
    "skew normal": one(st.skewnorm(6)),
    "inverse Gaussian": one(st.invgauss(1)),
    "F(5, 8)": one(st.f(5, 8)),
    "logistic": one(st.logistic()),
    "noncentral Student": one(st.nct(2, 1)),
    "triangle": one(st.triang(0.3)),
    "semicircle": one(st.semicircular()),
    "truncated normal": one(st.truncnorm(-1, 2)),
    "log-uniform": one(st.loguniform(1, 30)),
    "two gammas": mix((1, st.gamma(3, scale=0.3)), (1, st.gamma(20, scale=0.5))),
    "two betas": mix((3, st.beta(1, 6)), (2, st.beta(9, 3))),
    "steps": mix((1, st.uniform(0, 1)), (1, st.uniform(0, 4))),
    "Laplace and Gumbel": mix((1, st.laplace(0, 0.5)), (2, st.gumbel_r(5, 2))),
    "peak on a Lomax": mix((4, st.lomax(2)), (1, st.logistic(3, 0.15))),
}
