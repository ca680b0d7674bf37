"""Other libraries' density estimates, each with its own automatic settings."""

import subprocess
import tempfile
import warnings
from collections.abc import Callable
from pathlib import Path

import numpy as np
from joblib import Memory
from kde_diffusion import kde1d
from KDEpy import FFTKDE
from scipy.stats import gaussian_kde
from sklearn.mixture import GaussianMixture
from statsmodels.nonparametric.bandwidths import bw_normal_reference

# The peers take most of a run, and their answers depend only on the sample.
remember = Memory(Path(tempfile.gettempdir()) / "icekde-benchmarks", verbose=0).cache

R_LINE = """
attempt <- function(value, n) tryCatch(value, error = function(e) rep(NaN, n))
invisible(capture.output(out <- unlist(lapply(seq_len(nrow(x)), function(i) c(
  attempt(bw.SJ(x[i, ]), 1), attempt(ks::hpi(x[i, ]), 1),
  attempt(predict(densityMclust(x[i, ], plot = FALSE, verbose = FALSE), c(t)), length(t)),
  attempt(logspline::dlogspline(c(t), logspline::logspline(x[i, ])), length(t)))))))
"""
R_MCLUST = "out <- predict(densityMclust(x, plot = FALSE, verbose = FALSE), t)"


def run_r(code: str, x: np.ndarray, t: np.ndarray) -> np.ndarray:
    """The vector `out` that R code computes from the matrices `x` and `t`."""
    with tempfile.TemporaryDirectory() as folder:
        script = "suppressMessages(library(mclust)); set.seed(0)\n"
        for name, matrix in {"x": x, "t": t}.items():
            matrix.tofile(Path(folder) / name)
            values = f"readBin('{name}', 'double', {matrix.size})"
            script += f"{name} <- matrix({values}, {len(matrix)}, byrow = TRUE)\n"
        (Path(folder) / "run.R").write_text(f"{script}{code}\nwriteBin(as.double(out), 'out')\n")
        subprocess.run(["Rscript", "run.R"], cwd=folder, check=True, capture_output=True)
        return np.fromfile(Path(folder) / "out")


def bic_sweep(rows: np.ndarray) -> GaussianMixture:
    """The GaussianMixture with the lowest BIC among K = 1..9."""
    fits = [GaussianMixture(k, random_state=0).fit(rows) for k in range(1, 10)]
    return min(fits, key=lambda fit: fit.bic(rows))


def smoothed(x: np.ndarray, bandwidth: float, t: np.ndarray) -> np.ndarray:
    """A peer's bandwidth on a grid fine enough that the peer's own default grid costs nothing."""
    low, high = max(x.min(), t[0]) - 6 * bandwidth, min(x.max(), t[-1]) + 6 * bandwidth
    grid = np.linspace(low, high, int(np.clip(16 * (high - low) / bandwidth, 2**12, 2**20)))
    inside = x[(x > low) & (x < high)]
    values = FFTKDE(bw=bandwidth).fit(inside).evaluate(grid) * len(inside) / len(x)
    return np.interp(t, grid, values, left=0, right=0)


def line_estimates(x: np.ndarray, t: np.ndarray, from_r: np.ndarray) -> dict[str, np.ndarray]:
    """Every 1-D peer's density at `t`; NaN where the peer raises an error."""
    peers: dict[str, Callable[[], np.ndarray]] = {
        "scipy": lambda: smoothed(x, gaussian_kde(x).covariance.item() ** 0.5, t),
        "KDEpy ISJ": lambda: smoothed(x, FFTKDE(bw="ISJ").fit(x).bw, t),
        "kde-diffusion": lambda: np.interp(t, *centred(*kde1d(x, 2**14)[:2]), left=0, right=0),
        "statsmodels": lambda: smoothed(x, bw_normal_reference(x), t),
        "GaussianMixture": lambda: np.exp(bic_sweep(x[:, None]).score_samples(t[:, None])),
        "bw.SJ": lambda: smoothed(x, from_r[0], t),
        "ks": lambda: smoothed(x, from_r[1], t),
        "mclust": lambda: from_r[2 : 2 + len(t)],
        "logspline": lambda: from_r[2 + len(t) :],
    }
    estimates = {}
    for name, peer in peers.items():
        try:
            with warnings.catch_warnings(action="ignore"):
                estimates[name] = peer()
        except ValueError:
            estimates[name] = np.full(len(t), np.nan)
    return estimates


def centred(values: np.ndarray, left_edges: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """kde-diffusion labels its bins by their left edges; its values belong at their centres."""
    return left_edges + (left_edges[1] - left_edges[0]) / 2, values


@remember
def on_line(samples: np.ndarray, t: np.ndarray) -> list[dict[str, np.ndarray]]:
    """Each 1-D peer's density at `t`, for each row of `samples`."""
    from_r = run_r(R_LINE, samples, t).reshape(len(samples), -1)
    return [line_estimates(x, t, row) for x, row in zip(samples, from_r, strict=True)]


@remember
def in_space(rows: np.ndarray, points: np.ndarray, mclust: bool) -> dict[str, np.ndarray]:
    """Log densities at `points` from the peers that take any number of columns."""
    centre, spread = rows.mean(axis=0), rows.std(axis=0)  # GaussianMixture depends on units
    x, t = (rows - centre) / spread, (points - centre) / spread
    logs = {
        "scipy": gaussian_kde(x.T).logpdf(t.T),
        "GaussianMixture": bic_sweep(x).score_samples(t),
    }
    if mclust:
        logs["mclust"] = np.log(np.maximum(run_r(R_MCLUST, x, t), 1e-300))
    return {name: values - np.log(spread).sum() for name, values in logs.items()}
