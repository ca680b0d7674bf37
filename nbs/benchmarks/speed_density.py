"""`ik.density` against a `GaussianMixture` sweep over K = 1..9 with BIC, in seconds.

Both run warm, through their public interfaces, on three overlapping groups of which one is skewed.
The one-thread columns limit BLAS and OpenMP; the search in `ik.density` uses one thread anyway.
"""

from functools import partial

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits
from tools.density_peers import bic_sweep
from tools.harness import best_time, report

import icekde as ik

rng, table = np.random.default_rng(7), []
for n, d, target in (1000, 1, 1), (100_000, 1, 10), (100_000, 4, 2):
    group = rng.integers(3, size=(n, 1))
    x = np.where(group == 2, rng.gamma(6, 0.4, (n, d)), rng.normal(size=(n, d))) + 3 * group
    ik.density(x[:500]), bic_sweep(x[:500])
    row: dict[str, object] = {"n": n, "d": d, "target": target}
    for label, threads in {"": None, ", one thread": 1}.items():
        with threadpool_limits(threads):
            ours, peer = (best_time(partial(job, x), 2) for job in (ik.density, bic_sweep))
        row |= {f"icekde{label}": ours, f"peer{label}": peer, f"ratio{label}": peer / ours}
    table.append(row)
report("The automatic density", pd.DataFrame(table))
