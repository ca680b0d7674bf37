"""`count_modes` at the 5% level, on simulated samples of 600 whose number of modes is known.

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
    "two normals 3 apart": (2, normals(0, 3)),
    "a 5% group, 7 away": (2, normals(0, 7, shares=[0.95, 0.05])),
}
N = 600


def counted(draw: Draw, k: int, repeats: int) -> np.ndarray:
    rng = np.random.default_rng([N, k, 1])
    fits = (ik.count_modes(draw(rng, N), max_modes=k, progress=False) for _ in range(repeats))
    return np.array([fit.k for fit in fits])


if __name__ == "__main__":
    alarms = [(name, 100 * np.mean(counted(draw, 1, 400) > 1)) for name, draw in UNIMODAL.items()]
    report("One mode", pd.DataFrame(alarms, columns=["density", "false alarms, %"]))
    rows = []
    for name, (k, draw) in SEVERAL.items():
        found = counted(draw, k, 100)
        rows.append((name, 100 * np.mean(found == k), 100 * np.mean(found > k)))
    report("Several modes", pd.DataFrame(rows, columns=["density", "right, %", "false alarms, %"]))
