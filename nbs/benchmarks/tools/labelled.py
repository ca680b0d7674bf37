"""Labelled samples for the benchmarks of groups.

In each simulated set the groups are moved apart until the true model misplaces 2% of the points.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import optimize, stats
from sklearn.datasets import load_wine, make_circles, make_moons

from icekde import datasets

Labelled = tuple[np.ndarray, np.ndarray]
Maker = Callable[[np.random.Generator], Labelled]
MISPLACED = 0.02


def groups(law: Any, d: int, shares: list[float], n: int, scales: Any = 1.0) -> Maker:
    """Copies of a law with independent columns, shifted, scaled and then mixed linearly."""
    k = len(shares)
    widths = np.broadcast_to(scales, k)[:, None]

    def make(rng: np.random.Generator) -> Labelled:
        places = np.linalg.qr(rng.normal(size=(d, d)))[0][:k] if d >= k else None
        if places is None:
            turns = 2 * np.pi * np.arange(k) / k
            ring = np.c_[np.cos(turns), np.sin(turns), np.zeros((k, d))][:, :d]
            places = np.arange(k)[:, None] * 1.0 if d == 1 else ring
        labels = rng.choice(k, 5000, p=shares)
        noise = (law.rvs((5000, d), random_state=rng) - law.median()) * widths[labels]

        def excess(gap: float) -> float:
            z = ((noise + gap * places[labels])[:, None] - gap * places) / widths + law.median()
            joint = (law.logpdf(z) - np.log(widths)).sum(axis=2) + np.log(shares)
            return float(np.mean(joint.argmax(axis=1) != labels)) - MISPLACED

        x = noise + optimize.brentq(excess, 0.01, 60, xtol=0.01) * places[labels]
        return x[:n] @ (np.eye(d) + rng.normal(size=(d, d)) / (3 * np.sqrt(d))), labels[:n]

    return make


def arcs(rng: np.random.Generator) -> Labelled:
    labels, angles = rng.choice(2, 600, p=[0.4, 0.6]), rng.uniform(0, np.pi, 600)
    radii = 1 + labels + rng.normal(0, 0.15, 600)
    return np.c_[radii * np.cos(angles), radii * np.sin(angles)], labels


def real(name: str) -> Maker:
    data = datasets.dataset(name)
    return lambda rng: (data.values, np.unique(np.asarray(data.labels), return_inverse=True)[1])


NORMAL, THIRDS, HALVES = stats.norm(), [1 / 3] * 3, [0.5, 0.5]
SEVERAL: dict[str, Maker] = {
    "iris": real("iris"),
    "penguins": real("penguins"),
    "wine": lambda rng: load_wine(return_X_y=True),
    "moons": lambda rng: make_moons(500, noise=0.1, random_state=rng.integers(1000)),
    "nested arcs": arcs,
    "rings": lambda rng: make_circles(600, noise=0.08, factor=0.4, random_state=rng.integers(1000)),
    "normal, d=1": groups(NORMAL, 1, THIRDS, 600),
    "normal, d=2, five groups": groups(NORMAL, 2, [0.2] * 5, 800),
    "normal, d=8": groups(NORMAL, 8, [0.25] * 4, 800),
    "normal, d=15": groups(NORMAL, 15, THIRDS, 900),
    "skewed, d=1": groups(stats.gamma(3), 1, HALVES, 600),
    "skewed, d=2": groups(stats.gamma(3), 2, THIRDS, 600),
    "skewed, d=5": groups(stats.lognorm(0.5), 5, THIRDS, 600),
    "skewed, d=10": groups(stats.gamma(5), 10, HALVES, 800),
    "heavy, d=1": groups(stats.t(3), 1, HALVES, 600),
    "heavy, d=3": groups(stats.t(3), 3, THIRDS, 600),
    "heavy, d=12": groups(stats.t(5), 12, HALVES, 800),
    "unequal, d=1": groups(NORMAL, 1, [0.8, 0.2], 600, [1, 0.5]),
    "unequal, d=2": groups(NORMAL, 2, [0.7, 0.2, 0.1], 700, [1, 0.4, 1.5]),
    "unequal, d=6": groups(stats.logistic(), 6, [0.85, 0.15], 700),
}


def banana(rng: np.random.Generator, n: int) -> np.ndarray:
    u, v = rng.normal(size=(2, n))
    return np.c_[u, u**2 + v / 2]


def crescent(rng: np.random.Generator, n: int) -> np.ndarray:
    angles = rng.uniform(0, np.pi, n)
    return np.c_[np.cos(angles), np.sin(angles)] + rng.normal(0, 0.1, (n, 2))


SINGLE: dict[str, Callable[[np.random.Generator, int], np.ndarray]] = {
    "skewed, d=1": lambda rng, n: rng.lognormal(0, 0.8, n),
    "skewed, d=3": lambda rng, n: rng.exponential(size=(n, 3)),
    "heavy, d=1": lambda rng, n: rng.standard_t(2, n),
    "heavy, d=4": lambda rng, n: rng.normal(size=(n, 4)) / np.sqrt(rng.chisquare(3, (n, 1))),
    "uniform, d=1": lambda rng, n: rng.random(n),
    "uniform, d=2": lambda rng, n: rng.random((n, 2)),
    "banana": banana,
    "crescent": crescent,
}
