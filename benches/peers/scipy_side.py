"""SciPy's side of the benchmark: reads the jobs as JSON, and prints as benches/c/main.c does."""

import json
import struct
import sys
import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np  # type: ignore[import-not-found, unused-ignore]
from scipy import spatial, special  # type: ignore[import-not-found, import-untyped, unused-ignore]

FUNCTIONS: dict[str, Callable[[Any, Any], Any]] = {
    "kl": lambda p, q: special.rel_entr(p, q).sum(),
    "jensen_shannon": lambda p, q: spatial.distance.jensenshannon(p, q) ** 2,
    "entropy": lambda p, _: special.entr(p).sum(),
    "logsumexp": lambda p, _: special.logsumexp(p),
}


def bits(value: float) -> str:
    return struct.pack(">d", value).hex()


def main() -> None:
    np.seterr(all="ignore")
    for job in json.loads(Path(sys.argv[1]).read_text()):
        name, _, precision = job["function"].rpartition("_")
        if name not in FUNCTIONS:
            continue
        dtype = {"f32": np.float32, "f64": np.float64}[precision]
        p, q = (
            np.array(job[side], np.uint64).view(np.float64).astype(dtype)
            for side in "pq"
        )
        call = partial(FUNCTIONS[name], p, q)
        nanoseconds = min(timeit.repeat(call, number=5, repeat=10)) / 5 * 1e9
        print(f"{job['function']}|{job['input']}|{len(p):x}|SciPy|{bits(nanoseconds)}")
        print(f"={bits(call())}")


if __name__ == "__main__":
    main()
