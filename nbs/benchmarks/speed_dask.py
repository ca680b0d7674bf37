"""**A billion values on Dask.** Two normal groups, 70% at 0 and 30% at 5, are generated in chunks
of five million on a local cluster of two one-thread workers, each capped at 1 GB. Times are wall
times through the public call, and include generating the data, once for each of the two passes.
The error is the largest distance from the true density, relative to its peak. Memory is the highest
resident size that any worker, and the calling process, has reached so far.
"""

import resource
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import dask.array as da
import numpy as np
import pandas as pd
import scipy
from distributed import Client, LocalCluster
from tools.harness import report

import icekde as ik

CHUNK, SHARE, SHIFT = 5_000_000, 0.3, 5


def chunk(block_id: tuple[int]) -> np.ndarray:
    x = np.random.default_rng(block_id).standard_normal(CHUNK)
    x[: round(SHARE * CHUNK)] += SHIFT
    return x


def peak_megabytes() -> float:
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


def main(n: int) -> None:
    x = da.map_blocks(chunk, chunks=((CHUNK,) * (n // CHUNK),), meta=np.zeros(0))
    t = np.linspace(-4, SHIFT + 4, 500)
    truth = (1 - SHARE) * scipy.stats.norm.pdf(t) + SHARE * scipy.stats.norm.pdf(t, SHIFT)
    fits: dict[str, Callable[[Any], ik.Density]] = {
        "kde": ik.kde,
        "density": partial(ik.density, progress=False),
        "em_kernel, K = 2": lambda x: ik.em_kernel(x, 2, progress=False).density,
    }
    cluster = LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        memory_limit="1GB",
        host="127.0.0.1",
        dashboard_address=None,
    )
    rows = []
    with cluster, Client(cluster) as client:
        workers = set(client.nthreads())
        for name, fit in fits.items():
            fit(x[: 2 * CHUNK : 50])  # imports and compilation, here and on the workers
            start = time.perf_counter()
            f = fit(x)
            seconds = time.perf_counter() - start
            peaks = client.run(peak_megabytes)
            rows.append(
                {
                    "call": name,
                    "seconds": seconds,
                    "error": np.abs(f.pdf(t) - truth).max() / truth.max(),
                    "worker (MB)": round(max(peaks.values())),
                    "caller (MB)": round(peak_megabytes()),
                    "workers restarted": len(workers - set(peaks)),
                }
            )
    report(f"n = {len(x):,}", pd.DataFrame(rows))


if __name__ == "__main__":
    main(int(float(sys.argv[1])) if len(sys.argv) > 1 else 10**9)
