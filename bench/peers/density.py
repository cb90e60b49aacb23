import json
import sys

import numpy as np
from KDEpy import FFTKDE
from scipy.stats import gaussian_kde
from timing import best_time

x = np.fromfile(sys.argv[1])
few, at = x[:10_000], x[10_000:20_000]
grid, _ = best_time(lambda: FFTKDE(bw="silverman").fit(x).evaluate(1024), 10)
exact, density = best_time(lambda: gaussian_kde(few, float(sys.argv[2]) / few.std(ddof=1))(at), 3)
print(json.dumps({"grid": grid, "exact": exact, "first": density[0]}))
