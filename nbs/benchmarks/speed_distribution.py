"""What it costs to question a density of a million kernels.

Each fit is `ik.kde` with a given bandwidth. `pdf`, `cdf`, `ppf` and `sample` take 1000 points. The
first call on a fit includes any tables that it builds, and later calls reuse them. The code is
compiled beforehand on a small fit.
"""

from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd
from tools.harness import best_time, report

import icekde as ik

N = 1_000_000
rng = np.random.default_rng(0)
t, q = np.linspace(0, 3, 1000), np.linspace(0.001, 0.999, 1000)
FITS: dict[str, Callable[[], ik.Density]] = {
    "normal": partial(ik.kde, rng.normal(size=N), 0.06),
    "exponential, bounded": partial(ik.kde, rng.exponential(size=N), 0.03, bounds=(0, None)),
    "Cauchy": partial(ik.kde, rng.standard_cauchy(N), 0.1),
}
CALLS: dict[str, Callable[[ik.Density], object]] = {
    "grid": lambda f: f.grid(1024),
    "pdf": lambda f: f.pdf(t),
    "cdf": lambda f: f.cdf(t),
    "ppf": lambda f: f.ppf(q),
    "sample": lambda f: f.sample(1000, rng=0),
    "mean": lambda f: f.mean(),
    "modes": lambda f: f.modes(),
    "hdr": lambda f: f.hdr(),
}

rows = []
for name, fit in FITS.items():
    first, later = {}, {}
    for method, call in CALLS.items():
        call(ik.kde(rng.normal(size=20_000), 0.1))
        job = partial(call, fit())
        first[method], later[method] = (1e3 * best_time(job, 0.5, n) for n in (1, 5))
    rows += [{"data": name, "call": "first", **first}, {"data": name, "call": "later", **later}]
report("Milliseconds a call at n = 1,000,000", pd.DataFrame(rows))
