"""The leave-one-out bandwidth against statsmodels' `cv_ml`: the best warm time through the public
interface, input checks included, on 1,000 values from three normal clusters.
"""

from functools import partial

import numpy as np
import pandas as pd
from statsmodels.nonparametric.kernel_density import KDEMultivariate
from tools.harness import best_time, report

import icekde as ik

rng = np.random.default_rng(1000)
group = rng.choice(3, 1000, p=[0.5, 0.3, 0.2])
x = rng.normal(np.take([-3, 1, 6], group), np.take([1, 0.5, 1.5], group))
ik.kde(x, "loo")
ours = best_time(partial(ik.kde, x, "loo"))
peer = best_time(partial(KDEMultivariate, x, var_type="c", bw="cv_ml"), budget=3)
row = {"statsmodels (ms)": 1e3 * peer, "icekde (ms)": 1e3 * ours, "ratio": peer / ours}
report("Leave-one-out", pd.DataFrame([row | {"target": 50}]))
