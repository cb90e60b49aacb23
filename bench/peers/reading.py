import json
import sys

import pandas as pd
from timing import best_time

seconds, table = best_time(lambda: pd.read_csv(sys.argv[1]), 3)
print(json.dumps({"seconds": seconds, "sum": float(table.iloc[:, 7].sum())}))
