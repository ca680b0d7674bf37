"""Real samples in 1 to 10 dimensions, from this package, scikit-learn and R."""

import numpy as np
from sklearn import datasets as sk

from icekde import datasets as ik
from tools.density_peers import remember, run_r


@remember
def from_r(table: str) -> np.ndarray:
    """The complete rows of an R expression."""
    code = f"m <- na.omit(as.matrix({table})); out <- c(ncol(m), t(m))"
    out = run_r(code, np.zeros((1, 1)), np.zeros((1, 1)))
    return out[1:].reshape(-1, int(out[0]))


def first() -> dict[str, np.ndarray]:
    return {
        "stamps": ik.stamps()[:, None],
        "galaxies": ik.galaxies()[:, None],
        "Danish fire": ik.danish_fire()[:, None],
        "Old Faithful": ik.faithful(),
        "iris": ik.iris(),
        "penguins": ik.penguins(),
        "GvHD control": from_r("GvHD.control")[::3],
        "crabs": from_r("MASS::crabs[4:8]"),
        "quakes": from_r("quakes"),
        "diabetes serum": sk.load_diabetes(scaled=False).data[:, [2, 3, 4, 5, 6, 8, 9]],
        "wine": sk.load_wine().data[:, :10],
        "breast cancer": sk.load_breast_cancer().data[:, :10],
    }


def second() -> dict[str, np.ndarray]:
    """Scored only once the estimator's design and constants were fixed."""
    return {
        "rivers": from_r("rivers"),
        "lake acidity": from_r("acidity"),
        "tree rings": from_r("as.numeric(treering)")[::4],
        "cats": from_r("MASS::cats[2:3]"),
        "stock returns": from_r("diff(log(EuStockMarkets[, 1:3]))"),
        "air quality": from_r("airquality[1:4]"),
        "thyroid": from_r("thyroid[2:6]"),
        "banknotes": from_r("banknote[2:7]"),
        "Pima": from_r("rbind(MASS::Pima.tr, MASS::Pima.te)[2:7]"),
        "glass": from_r("MASS::fgl[c(1, 2, 4, 5, 7)]"),
    }


def spread(rows: np.ndarray, rng: np.random.Generator, step: np.ndarray) -> np.ndarray:
    """Rows spread evenly over their rounding step, so that a spike on a tie earns nothing."""
    return rows + step * rng.uniform(-0.5, 0.5, rows.shape)


def steps(rows: np.ndarray) -> np.ndarray:
    """The usual gap between each column's distinct values; deliberately not icekde's detector."""
    return np.array([np.median(np.diff(np.unique(column))) for column in rows.T])
