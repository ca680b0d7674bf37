"""Errors of `segment`, in percent of the pixels, on two-class pictures of 256 x 256.

Means over three pictures. Width is the mean distance across a shape, in pixels. Shifted Gaussian
classes are 1.35 standard deviations apart. The blur before Otsu's threshold is Gaussian; its width
is whichever of 0.5 to 6 pixels makes the fewest errors on that picture, which a user cannot know.
"""

from collections.abc import Callable

import numpy as np
import pandas as pd
from scipy.ndimage import gaussian_filter
from skimage.filters import threshold_otsu
from sklearn.mixture import GaussianMixture
from tools.harness import report

import icekde as ik
from icekde.markov.scenes import error_rate, law, picture

Scene = Callable[[np.ndarray, np.random.Generator], np.ndarray]
SCENES: dict[str, Scene] = {
    "Gaussian": lambda z, rng: 1.35 * z + rng.normal(size=z.shape),
    "two humps": lambda z, rng: z + law("two humps").sample(z.shape, rng=rng),
    "Student": lambda z, rng: 1.5 * z + law("Student").sample(z.shape, rng=rng),
    "speckle, 1:3": lambda z, rng: (1 + 2 * z) * rng.exponential(size=z.shape),
    "same mean, spreads 1:2": lambda z, rng: (1 + z) * rng.normal(size=z.shape),
}


def errors(scene: str, width: int, seed: int) -> dict[str, float]:
    truth = picture((256, 256), width, seed)
    image = SCENES[scene](truth, np.random.default_rng(100 + seed))
    blurs = [gaussian_filter(image, sigma) for sigma in (0.5, 1, 1.5, 2, 3, 4, 6)]
    found = {
        "segment": [ik.segment(image, 2).labels],
        "one scan": [ik.segment(image, 2, scans=1).labels],
        "Otsu": [image > threshold_otsu(image)],
        "GaussianMixture": [GaussianMixture(2, random_state=0).fit_predict(image.reshape(-1, 1))],
        "best blur, Otsu": [blur > threshold_otsu(blur) for blur in blurs],
    }
    return {name: 100 * min(error_rate(z, truth) for z in tries) for name, tries in found.items()}


if __name__ == "__main__":
    cases = [("Gaussian", 60), ("Gaussian", 20), *((s, w) for w in (40, 5) for s in SCENES)]
    rows = [
        {"noise": s, "width": w, **pd.DataFrame(errors(s, w, seed) for seed in range(3)).mean()}
        for s, w in sorted(cases, key=lambda case: -case[1])
    ]
    report("Two classes", pd.DataFrame(rows))
