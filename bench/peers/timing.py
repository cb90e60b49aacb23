import time


def best_time(work, runs=5):
    """The least time of some runs, in seconds, and the last result."""
    best = float("inf")
    for _ in range(runs):
        start = time.perf_counter()
        result = work()
        best = min(best, time.perf_counter() - start)
    return best, result
