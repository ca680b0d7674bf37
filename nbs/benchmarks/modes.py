"""`count_modes` at the 5% level, on simulated samples whose number of modes is known.

A false alarm is a sample with more modes reported than its density has. Each rate in the first
table is over 400 samples, so its standard error is about one point; in the second, over 100.
"""

from collections.abc import Callable

import numpy as np
import pandas as pd
from tools.harness import report

import icekde as ik

Draw = Callable[[np.random.Generator, int], np.ndarray]


def normals(*means: float, shares: list[float] | None = None) -> Draw:
    return lambda rng, n: rng.normal(size=n) + rng.choice(means, n, p=shares)


UNIMODAL: dict[str, Draw] = {
    "normal": normals(0),
    "normal, rounded to 0.1": lambda rng, n: rng.normal(size=n).round(1),
    "normal, rounded to 0.5": lambda rng, n: (2 * rng.normal(size=n)).round(),
    "lognormal": lambda rng, n: rng.lognormal(size=n),
    "lognormal, rounded to 0.1": lambda rng, n: rng.lognormal(size=n).round(1),
    "exponential": lambda rng, n: rng.exponential(size=n),
    "Student, 3 degrees": lambda rng, n: rng.standard_t(3, n),
    "Cauchy": lambda rng, n: rng.standard_cauchy(n),
    "uniform": lambda rng, n: rng.random(n),
    "uniform on 30 integers": lambda rng, n: rng.integers(30, size=n),
    "flat top: two normals 2 apart": normals(0, 2),
    "normal, resampled": lambda rng, n: rng.choice(rng.normal(size=n), n),
}
SEVERAL: dict[str, tuple[int, Draw]] = {
    "three normals 4.5 apart": (3, normals(0, 4.5, 9)),
    "the same, rounded to 0.5": (3, lambda rng, n: (2 * normals(0, 4.5, 9)(rng, n)).round()),
    "two normals 4 apart": (2, normals(0, 4)),
    "two normals 3 apart": (2, normals(0, 3)),
    "a 5% group, 7 away": (2, normals(0, 7, shares=[0.95, 0.05])),
    "two Cauchy laws 8 apart": (2, lambda rng, n: rng.standard_cauchy(n) + rng.choice([0, 8], n)),
}
SIZES = (100, 600, 2000)


def counted(draw: Draw, n: int, k: int, repeats: int) -> np.ndarray:
    rng = np.random.default_rng([n, k, 1])
    fits = (ik.count_modes(draw(rng, n), max_modes=k, progress=False) for _ in range(repeats))
    return np.array([fit.k for fit in fits])


if __name__ == "__main__":
    alarms = [
        {"density": name} | {f"n = {n}": 100 * np.mean(counted(draw, n, 1, 400) > 1) for n in SIZES}
        for name, draw in UNIMODAL.items()
    ]
    report("False alarms on one mode, %", pd.DataFrame(alarms))
    rows = []
    for name, (k, draw) in SEVERAL.items():
        found = {f"n = {n}": counted(draw, n, k, 100) for n in SIZES[:2]}
        rates = {n: f"{np.mean(ks == k):.0%} ({np.mean(ks > k):.0%})" for n, ks in found.items()}
        rows.append({"density": name} | rates)
    report("The right number of several modes (and too many)", pd.DataFrame(rows))
