"""Leave-one-out error of a GRNN at each spread. Arguments: a file of doubles (y, then X by rows), rows, spreads."""
import json
import sys

import numpy as np
from timing import best_time

values, rows = np.fromfile(sys.argv[1]), int(sys.argv[2])
y, X = values[:rows], values[rows:].reshape(rows, -1)
spreads = [float(spread) for spread in sys.argv[3].split(",")]


def errors():
    norms = np.einsum("ij,ij->i", X, X)
    squares = X @ X.T
    squares *= -2
    squares += norms
    np.fill_diagonal(squares, np.inf)
    squares -= squares.min(axis=1, keepdims=True)
    weights, targets = np.empty_like(squares), np.column_stack([y, np.ones(rows)])
    found = []
    for spread in spreads:
        np.exp(np.multiply(squares, -np.log(2) / spread**2, out=weights), out=weights)
        sums = weights @ targets
        found.append(float(np.mean((sums[:, 0] / sums[:, 1] - y) ** 2)))
    return found


seconds, found = best_time(errors)
print(json.dumps({"seconds": seconds, "errors": found}))
