"""Tuned ridge, the default MLP and a random forest on given folds. Arguments: a matrix of doubles, and a JSON file."""
import json
import sys
import time
import warnings

import numpy as np
from sklearn.ensemble import RandomForestClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegressionCV
from sklearn.metrics import roc_auc_score
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

warnings.simplefilter("ignore")
with open(sys.argv[2]) as file:
    job = json.load(file)
y = np.array(job["outcome"])
x = np.ascontiguousarray(np.fromfile(sys.argv[1]).reshape(-1, len(y)).T)
models = {
    "ridge": [StandardScaler(), LogisticRegressionCV(scoring="neg_log_loss")],
    "mlp": [StandardScaler(), MLPClassifier(random_state=0)],
    "forest": [RandomForestClassifier(random_state=0)],
}

start = time.perf_counter()
areas = {}
for name, steps in models.items():
    model = make_pipeline(SimpleImputer(strategy="median"), *steps)
    scores = [
        roc_auc_score(y[test], model.fit(x[train], y[train]).predict_proba(x[test])[:, 1]) for train, test in job["folds"]
    ]
    areas[name] = float(np.mean(scores))
print(json.dumps({"seconds": time.perf_counter() - start, "areas": areas}))
