"""Arguments: the training and test files (rows of doubles: y, then the inputs), and the count of inputs."""
import json
import sys

import lightgbm
import numpy as np
from sklearn.metrics import log_loss, roc_auc_score
from timing import best_time

training, test = (np.fromfile(path).reshape(-1, int(sys.argv[3]) + 1) for path in sys.argv[1:3])
X, X_test = np.ascontiguousarray(training[:, 1:]), np.ascontiguousarray(test[:, 1:])
# As many bins as ours has on these rows, which is quicker than LightGBM's default of 255.
settings = dict(objective="binary", max_depth=4, num_leaves=16, learning_rate=0.05, min_data_in_leaf=5, lambda_l2=3,
                max_bin=51, num_threads=1, force_col_wise=True, verbose=-1)
fit, model = best_time(lambda: lightgbm.train(settings, lightgbm.Dataset(X, training[:, 0]), 300), 3)
score, p = best_time(lambda: model.predict(X_test, num_threads=1), 3)
print(json.dumps({"fit": fit, "score": score, "auc": roc_auc_score(test[:, 0], p), "logLoss": log_loss(test[:, 0], p)}))
