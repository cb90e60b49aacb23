# Writes a workbook of simulated patients, then times the reading of it.
import json
import sys

import numpy as np
import pandas as pd
from timing import best_time

ROWS = 50_000
random = np.random.default_rng(1)
pd.DataFrame(
    {
        "id": [f"P{i:07}" for i in range(ROWS)],
        **{f"x{j}": random.normal(50, 10, ROWS).round(2) for j in range(25)},
        **{f"c{j}": random.choice(["never", "former", "current"], ROWS) for j in range(4)},
    }
).to_excel(sys.argv[1], index=False)

seconds, table = best_time(lambda: pd.read_excel(sys.argv[1], engine="openpyxl"), 1)
print(json.dumps({"seconds": seconds, "sum": float(table["x7"].sum())}))
