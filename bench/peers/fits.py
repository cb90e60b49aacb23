"""Fits five families by SciPy's maximum likelihood to the doubles in a file."""
import json
import sys

import numpy as np
from scipy import stats
from timing import best_time

FAMILIES = {
    "normal": stats.norm,
    "exponential": stats.expon,
    "weibull": stats.weibull_min,
    "pareto": stats.pareto,
    "gamma": stats.gamma,
}
x = np.fromfile(sys.argv[1])


def fit_all():
    return {name: law.fit(x) if name == "normal" else law.fit(x, floc=0) for name, law in FAMILIES.items()}


seconds, params = best_time(fit_all, int(sys.argv[2]))
log_liks = {name: float(law.logpdf(x, *params[name]).sum()) for name, law in FAMILIES.items()}
print(json.dumps({"seconds": seconds, "logLiks": log_liks}))
