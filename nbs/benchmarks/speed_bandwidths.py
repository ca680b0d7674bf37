"""`kde` with a bandwidth that it chooses, against the fastest peers: the best warm time through
the public interface, input checks included, on three normal clusters. The first rows include
evaluation on a grid of 1,024 points. Both sides may use every core, and then only one.
"""

import os
from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd
from kde_diffusion import kde1d
from statsmodels.nonparametric.kernel_density import KDEMultivariate
from tools.harness import best_time, report

import icekde as ik


def clusters(n: int) -> np.ndarray:
    rng = np.random.default_rng(n)
    group = rng.choice(3, n, p=[0.5, 0.3, 0.2])
    return rng.normal(np.take([-3, 1, 6], group), np.take([1, 0.5, 1.5], group))


def compare(
    job: str, n: int, ours: Callable, peer: str, theirs: Callable, target: int
) -> dict[str, object]:
    x = clusters(n)
    ours(x)
    mine, other = best_time(partial(ours, x)), best_time(partial(theirs, x), budget=3)
    times = {"peer (ms)": 1e3 * other, "icekde (ms)": 1e3 * mine}
    return {"job": job, "n": n, "peer": peer, **times, "ratio": other / mine, "target": target}


def table() -> pd.DataFrame:
    grid = lambda x: ik.kde(x).grid(1024)  # noqa: E731
    loo, cv_ml = (
        partial(ik.kde, bandwidth="loo"),
        partial(KDEMultivariate, var_type="c", bw="cv_ml"),
    )
    lines = [
        compare("automatic bandwidth", n, grid, "kde-diffusion", partial(kde1d, n=1024), 2)
        for n in (10**6, 10**7)
    ]
    return pd.DataFrame([*lines, compare("leave-one-out", 1000, loo, "statsmodels", cv_ml, 50)])


report("Every core", table())
if hasattr(os, "sched_setaffinity"):
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    report("One core", table())
