"""How often the 95% limits of `density_band` and `quantile_interval` hold the truth, and how near
`kde` comes to the density at a bound. A band is checked on 200 samples at the 19 quantiles 0.05 to
0.95, so the worst point's figure has a standard error of about 2%. An interval is checked on 2,000
samples. The weighted rows come from a gamma(4) law and are reweighted to a gamma(3).
"""

from typing import Any

import numpy as np
import pandas as pd
from scipy import stats
from tools.harness import report

import icekde as ik

LAWS: dict[str, Any] = {
    "normal": stats.Normal(),
    "normal, rounded to 0.1": stats.Normal(),
    "two scales": stats.Mixture([stats.Normal(), stats.Normal(mu=2, sigma=0.3)]),
    "Student, 3": stats.make_distribution(stats.t)(df=3),
    "exponential, bounded": stats.make_distribution(stats.gamma)(a=1),
    "gamma, weighted": stats.make_distribution(stats.gamma)(a=3),
}
SIZES = 200, 2000


def draw(name: str, n: int, rng: np.random.Generator) -> dict[str, Any]:
    if "weighted" in name:
        x = rng.gamma(4, size=n)
        return {"x": x, "weights": 1 / x}
    x = LAWS[name].sample(n, rng=rng)
    bounds = (0, None) if "bounded" in name else None
    return {"x": x.round(1) if "rounded" in name else x, "bounds": bounds}


def band_coverage(name: str, n: int) -> dict[str, Any]:
    rng, t = np.random.default_rng(n), LAWS[name].icdf(np.linspace(0.05, 0.95, 19))
    bands = [ik.density_band(**draw(name, n, rng), points=t, rng=rng) for _ in range(200)]
    truth = LAWS[name].pdf(t)
    held = 100 * np.mean([(b.low <= truth) & (truth <= b.high) for b in bands], axis=0)
    return {"law": name, "n": n, "mean %": held.mean(), "worst point %": held.min()}


def quantile_coverage(name: str, n: int) -> dict[str, Any]:
    rng, q = np.random.default_rng(n), np.array([0.05, 0.5, 0.9, 0.99])
    low, high = np.array([ik.quantile_interval(**draw(name, n, rng), q=q) for _ in range(2000)]).T
    truth = LAWS[name].icdf(q)[:, None]
    held = 100 * np.mean((low <= truth) & (truth <= high), axis=1)
    return {"law": name, "n": n} | {f"q = {p}, %": c for p, c in zip(q, held, strict=True)}


def height_at_the_bound() -> pd.DataFrame:
    heights = []
    for x in np.random.default_rng(1).exponential(size=(500, 5000)):
        f = ik.kde(x, bounds=(0, None))
        h = f.components[0].widths
        heights.append([g.pdf(0) for g in (ik.kde(x), ik.kde(x, h, bounds=(0, None)), f)])
    return pd.DataFrame(
        {
            "estimate": ["no bound", "reflection alone", "kde(x, bounds=(0, None))"],
            "mean (true: 1)": np.mean(heights, axis=0),
            "standard deviation": np.std(heights, axis=0),
            "within 10%, %": 100 * np.mean(np.abs(np.subtract(heights, 1)) < 0.1, axis=0),
        }
    )


report("Density at zero, 500 exponential samples of 5,000", height_at_the_bound())
report("Bands", pd.DataFrame(band_coverage(name, n) for name in LAWS for n in SIZES))
report(
    "Quantile intervals",
    pd.DataFrame(
        quantile_coverage(name, n) for name in LAWS if "rounded" not in name for n in SIZES
    ),
)
