import json
import sys
import warnings

import numpy as np
from sklearn.metrics import roc_auc_score
from sklearn.neural_network import MLPClassifier
from timing import best_time

warnings.simplefilter("ignore")
with open(sys.argv[1]) as file:
    job = json.load(file)
x, y = np.array(job["rows"]), np.array(job["outcome"])


def area(columns, train, test):
    model = MLPClassifier(
        (8,), "tanh", solver="sgd", alpha=10, batch_size=len(train), learning_rate_init=float(sys.argv[2]), momentum=0.9,
        nesterovs_momentum=False, shuffle=False, max_iter=200, n_iter_no_change=200, random_state=0,
    )
    model.fit(x[np.ix_(train, columns)], y[train])
    return roc_auc_score(y[test], model.predict_proba(x[np.ix_(test, columns)])[:, 1])


seconds, areas = best_time(lambda: [area(columns, *fold) for columns in job["subsets"] for fold in job["folds"]])
print(json.dumps({"seconds": seconds / len(job["subsets"]), "area": float(np.mean(areas))}))
