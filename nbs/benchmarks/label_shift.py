"""`unmix` against QuaPy's EMQ and KDEy-ML under label shift, on real labelled data.

Each of 12 splits gives half of every class, at most 300 rows, to the references. From the other
rows, 4 samples are drawn without replacement, with class probabilities uniform on the simplex.
The error is the mean absolute difference from each sample's own shares, in points. QuaPy has its
defaults, with logistic regression on standardised columns. Coverage is that of our 95% intervals
for the class probabilities.
"""

import io
import subprocess
import warnings

import numpy as np
import pandas as pd
from quapy.method.aggregative import EMQ, KDEyML
from sklearn.datasets import load_breast_cancer, load_digits, load_wine
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler
from tools.harness import report

import icekde as ik

Labelled = tuple[np.ndarray, np.ndarray]


def from_r(package: str, names: str, label: str) -> Labelled:
    script = f"data({names}, package='{package}'); write.csv(rbind({names}), row.names=FALSE)"
    frame = pd.read_csv(io.BytesIO(subprocess.check_output(["Rscript", "-e", script])))
    return frame.drop(columns=label).to_numpy(float), frame[label].to_numpy()


def bundled(name: str) -> Labelled:
    data = ik.datasets.dataset(name)
    return data.values, np.asarray(data.labels)


def measure(x: np.ndarray, labels: np.ndarray) -> dict[str, object]:
    rng, classes = np.random.default_rng(0), [x[labels == label] for label in np.unique(labels)]
    k, sizes = len(classes), [min(len(rows) // 2, 300) for rows in classes]
    n = min(500, *(len(rows) - m for rows, m in zip(classes, sizes, strict=True)))
    errors, covered = [], []
    for _ in range(12):
        parts = [np.split(rng.permutation(c), [m]) for c, m in zip(classes, sizes, strict=True)]
        references, pools = zip(*parts, strict=True)
        scaler = StandardScaler().fit(known := np.concatenate(references))
        peers = [
            method(LogisticRegression(max_iter=1000)).fit(
                scaler.transform(known), np.repeat(np.arange(k), sizes)
            )
            for method in (EMQ, KDEyML)
        ]
        for chances in rng.dirichlet(np.ones(k), 4):
            counts = rng.multinomial(n, chances)
            y = np.concatenate([rng.permutation(p)[:c] for p, c in zip(pools, counts, strict=True)])
            fit = ik.unmix(y, references, progress=False)
            estimates = np.array([fit.theta, *(p.predict(scaler.transform(y)) for p in peers)])
            errors.append(100 * np.abs(estimates - counts / n).mean(axis=1))
            low, high = fit.interval().T
            covered.append((low <= chances) & (chances <= high))
    means = dict(zip(("unmix", "EMQ", "KDEy"), np.mean(errors, axis=0), strict=True))
    return {
        "columns": x.shape[1],
        "classes": k,
        "n": n,
        **means,
        "coverage, %": 100 * np.mean(covered),
    }


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    digits, digit = load_digits(return_X_y=True)
    alike = np.isin(digit, [1, 3, 8, 9])
    sets = {
        "iris": bundled("iris"),
        "penguins": bundled("penguins"),
        "thyroid": from_r("mclust", "thyroid", "Diagnosis"),
        "Pima diabetes": from_r("MASS", "Pima.tr, Pima.te", "type"),
        "wine": load_wine(return_X_y=True),
        "breast cancer": load_breast_cancer(return_X_y=True),
        "spam": from_r("kernlab", "spam", "type"),
        "digits 1, 3, 8, 9": (digits[alike], digit[alike]),
    }
    rows = [{"data": name, **measure(*data)} for name, data in sets.items()]
    report("Mean absolute error, in points", pd.DataFrame(rows))
