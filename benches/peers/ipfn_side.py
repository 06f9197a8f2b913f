"""Times PyPI's ipfn on the kind of 100 x 100 table that benches/c/histogram.c rakes.

Run `pip install ipfn`, then `python benches/peers/ipfn_side.py`.
"""

import importlib
import timeit
from typing import Any


def main() -> None:
    numpy: Any = importlib.import_module("numpy")
    ipfn: Any = importlib.import_module("ipfn.ipfn")
    random = numpy.random.default_rng(1)
    seed, counts = random.random((100, 100)), random.integers(100, size=(100, 100))
    sums = [counts.sum(axis=1).astype(float), counts.sum(axis=0).astype(float)]

    def rake() -> Any:
        return ipfn.ipfn(seed.copy(), sums, [[0], [1]]).iteration()

    seconds = min(timeit.repeat(rake, number=1, repeat=30))
    residual = abs(rake().sum(axis=1) / sums[0] - 1).max()
    print(f"{seconds * 1e6:.0f} microseconds, to a relative residual of {residual:.0e}")


if __name__ == "__main__":
    main()
