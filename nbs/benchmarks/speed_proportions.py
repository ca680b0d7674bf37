"""`ik.proportions` against R's mixsqp, on one matrix of likelihoods.

Ours starts from log likelihoods and includes the standard errors. mixsqp gets the likelihoods ready
scaled, and is timed inside R, at the faster of its defaults and `tol.svd = 0`. Both use one BLAS
thread; times are the least CPU time of six runs. `nats ahead` is our total log likelihood less the
better of mixsqp's two. Memory is the peak that we allocate, over the size of the matrix.
"""

import os
import subprocess
import tempfile
import time
import timeit
import tracemalloc
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import stats
from threadpoolctl import threadpool_limits
from tools.harness import report

import icekde as ik

MIXSQP = """
a <- commandArgs(TRUE); n <- as.integer(a[2]); s <- as.integer(a[3])
L <- matrix(readBin(a[1], "double", n * s), n, s, byrow = TRUE)
for (extra in list(list(), list(tol.svd = 0))) for (run in 1:3) {
  took <- system.time(fit <- mixsqp::mixsqp(L, control = c(list(verbose = FALSE), extra)))
  cpu <- took[["user.self"]] + took[["sys.self"]]
  cat(cpu, sprintf("%.17g", sum(log(L %*% (fit$x / sum(fit$x))))), "\\n")
}
"""


def problems() -> dict[str, np.ndarray]:
    rng = np.random.default_rng(0)
    means, scales, places = 1.5 * np.arange(5), np.geomspace(1, 30, 20), np.linspace(-6, 6, 100)
    apart = rng.normal(rng.choice(means, (100_000, 1), p=[0.1, 0.15, 0.2, 0.25, 0.3]))
    effects = rng.normal(0, rng.choice([1, 2, 6], (100_000, 1), p=[0.6, 0.3, 0.1]))
    shifted = rng.normal(rng.choice([-3, 0, 1, 4], (20_000, 1)))
    return {
        "normals 1.5 apart": stats.norm(means).logpdf(apart),
        "a grid of scales": stats.norm(0, scales).logpdf(effects),
        "a grid of locations": stats.norm(places).logpdf(shifted),
    }


def mixsqp(likelihoods: np.ndarray) -> tuple[float, float]:
    """Its best time and best log likelihood."""
    with tempfile.TemporaryDirectory() as folder:
        likelihoods.tofile(data := Path(folder, "matrix"))
        (script := Path(folder, "run.R")).write_text(MIXSQP)
        command = ["Rscript", str(script), str(data), *map(str, likelihoods.shape)]
        output = subprocess.check_output(command, env=os.environ | {"OPENBLAS_NUM_THREADS": "1"})
    runs = np.loadtxt(output.decode().splitlines())
    return runs[:, 0].min(), runs[:, 1].max()


def measure(name: str, logs: np.ndarray) -> dict[str, object]:
    job, likelihoods = (
        partial(ik.proportions, log_likelihoods=logs),
        np.exp(logs - logs.max(axis=1)[:, None]),
    )
    fit, ours, (theirs, their_value) = (
        job(),
        min(timeit.repeat(job, timer=time.process_time, number=1, repeat=6)),
        mixsqp(likelihoods),
    )
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return {
        "components": name,
        "matrix": "{:,} x {}".format(*logs.shape),
        "icekde (s)": ours,
        "mixsqp (s)": theirs,
        "times faster": theirs / ours,
        "nats ahead": np.log(likelihoods @ fit.theta).sum() - their_value,
        "certified gap": fit.gap,
        "memory": peak / logs.nbytes,
    }


if __name__ == "__main__":
    with threadpool_limits(1):
        report("Proportions", pd.DataFrame(measure(*problem) for problem in problems().items()))
