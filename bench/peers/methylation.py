"""Arguments: two files of doubles, a site after another, to train and to test on; the count of sites; the decay."""
import json
import sys
import warnings

import numpy as np
from scipy import stats
from sklearn.metrics import roc_auc_score
from sklearn.neural_network import MLPClassifier

from timing import best_time

warnings.simplefilter("ignore")
sites, decay = int(sys.argv[3]), float(sys.argv[4])
x = np.fromfile(sys.argv[1]).reshape(sites, -1)
n = x.shape[1]


def outcome_of(people):
    return 1 - np.arange(people) % 2


def significant(y):
    centred = y - y.mean()
    sums, products = (x @ np.column_stack([np.ones(n), centred / np.linalg.norm(centred)])).T
    residual = np.einsum("ij,ij->i", x, x) - sums**2 / n - products**2
    return np.flatnonzero(products**2 * (n - 2) > stats.t.isf(0.025, n - 2) ** 2 * residual)


def entropies(block):
    levels = np.sort((block * 1e4 + 0.5).astype(np.int32), axis=1)
    first = np.ones(levels.shape, dtype=bool)
    first[:, 1:] = levels[:, 1:] != levels[:, :-1]
    starts = np.flatnonzero(first)
    share = np.arange(1, n + 1) / n
    terms = (-share * np.log2(share))[np.diff(starts, append=first.size) - 1]
    return np.add.reduceat(terms, np.searchsorted(starts, np.arange(len(block)) * n))


def train():
    y = outcome_of(n)
    passed = significant(y)
    scores = np.concatenate([entropies(x[part]) for part in np.array_split(passed, len(passed) // 500)])
    kept = np.sort(passed[np.argsort(-scores.round(12), kind="stable")[: -(-len(passed) // 10)]])
    inputs = x[kept].T
    center, spread = inputs.mean(axis=0), inputs.std(axis=0, ddof=1)
    network = MLPClassifier((50,), activation="tanh", solver="lbfgs", alpha=decay, max_iter=100, random_state=1)
    return kept, center, spread, network.fit((inputs - center) / spread, y)


seconds, (kept, center, spread, network) = best_time(train, 2)
unseen = np.memmap(sys.argv[2], dtype=np.float64, mode="r").reshape(sites, -1)[kept].T
area = roc_auc_score(outcome_of(len(unseen)), network.predict_proba((unseen - center) / spread)[:, 1])
print(json.dumps({"seconds": seconds, "objective": network.loss_ * n, "area": area, "kept": kept.tolist()}))
