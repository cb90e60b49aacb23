"""Arguments: the benchmark's folder, and the names of its sets. Times CatBoost on their folds."""
import json
import sys
from pathlib import Path

import pandas as pd
from catboost import CatBoostClassifier
from timing import best_time


def cross_validate(X, y, folds, text):
    for fold in folds.unique():
        model = CatBoostClassifier(iterations=500, cat_features=text, thread_count=1, random_seed=0, verbose=False,
                                   allow_writing_files=False)
        model.fit(X[folds != fold], y[folds != fold]).predict_proba(X[folds == fold], thread_count=1)


seconds = 0
for name in sys.argv[2:]:
    path = Path(sys.argv[1], name + ".csv")
    X = pd.read_csv(path, keep_default_na=False, na_values=["NA"])
    y = X.pop("outcome")
    text = [column for column in X if not pd.api.types.is_numeric_dtype(X[column])]
    X[text] = X[text].fillna("missing").astype(object)
    folds = pd.Series(json.loads(path.with_suffix(".json").read_text())["folds"])
    seconds += best_time(lambda: cross_validate(X, y, folds, text), 1)[0]
print(json.dumps({"seconds": seconds}))
