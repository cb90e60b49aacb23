import json
import sys

import numpy as np
from sklearn.metrics import roc_auc_score
from timing import best_time

truth, scores = (np.fromfile(path) for path in sys.argv[1:3])
labels = truth.astype(np.int8)
seconds, area = best_time(lambda: roc_auc_score(labels, scores))
print(json.dumps({"seconds": seconds, "area": area}))
