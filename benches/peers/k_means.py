"""Times k-means beside scikit-learn's Euclidean one, and the batch search beside single ones.

    OMP_NUM_THREADS=1 python3 benches/peers/k_means.py "$(cargo xtask dist)"

It needs scikit-learn and a C compiler. Each time is processor time, the least of several.
"""

import ctypes
import subprocess
import sys
import tempfile
import time
import timeit
from collections.abc import Callable
from ctypes import byref, c_float, c_size_t, c_uint32, c_uint64, c_void_p
from pathlib import Path
from typing import Any

import numpy as np  # type: ignore[import-not-found, unused-ignore]
from sklearn.cluster import KMeans  # type: ignore[import-not-found, import-untyped, unused-ignore]

ITERATIONS = 20
SIZES = [
    (5000, 257, 256),
    (5000, 257, 64),
    (5000, 257, 16),
    (20000, 32, 64),
    (20000, 32, 16),
]
SINGLE_SEARCHES = """
#include "bregman.h"
void one_by_one(const bregman_codebook_f32 *book, const float *queries, size_t count,
                bregman_match_f32 *out) {
    for (size_t i = 0; i < count; i++)
        bregman_codebook_nearest_f32(book, queries + i * book->n, &out[i].index, &out[i].divergence);
}
"""


class Options(ctypes.Structure):
    _fields_ = (
        ("weights", c_void_p),
        ("seed", c_uint64),
        ("start", c_uint32),
        ("max_iterations", c_uint32),
    )


class Fit(ctypes.Structure):
    _fields_ = (("distortion", c_float), ("iterations", c_uint32))


def load(bundle: Path, folder: str) -> ctypes.CDLL:
    names = [
        "k_means_with_f32",
        "codebook_init_f32",
        "codebook_nearest_batch_f32",
        "measure_kl",
    ]
    command = [
        "cc",
        "-O2",
        "-shared",
        "-fPIC",
        f"-I{bundle}/include",
        "-xc",
        "-",
        f"-L{bundle}/lib",
    ]
    command += [f"-Wl,-u,bregman_{name}" for name in names]
    command += ["-lbregman", "-o", f"{folder}/bregman.so"]
    subprocess.run(command, input=SINGLE_SEARCHES, text=True, check=True)
    return ctypes.CDLL(f"{folder}/bregman.so")


def call(function: Any, *arguments: Any) -> None:
    """Passes arrays by address and integers as size_t, and requires success."""

    def convert(x: Any) -> Any:
        if isinstance(x, np.ndarray):
            return c_void_p(x.ctypes.data)
        return c_size_t(x) if isinstance(x, int) else x

    if status := function(*map(convert, arguments)):
        sys.exit(f"{function.__name__}: status {status}")


def seconds(job: Callable[[], object]) -> float:
    return timeit.timeit(job, timer=time.process_time, number=1)


def distributions(count: int, n: int) -> Any:
    weights = 0.03 + np.random.default_rng(1).random((count, n), np.float32)
    return weights / weights.sum(axis=1, keepdims=True)


def k_means(library: ctypes.CDLL, count: int, n: int, k: int) -> None:
    points, fit = distributions(count, n), Fit()
    matches, workspace = (
        np.empty((count, 2), np.uintp),
        np.empty((k + 2) * (n + 3), np.float32),
    )
    peer = KMeans(k, init=points[:k], n_init=1, max_iter=ITERATIONS, tol=0)

    def ours() -> None:
        options = Options(start=1, max_iterations=ITERATIONS)
        problem = (library.bregman_measure_kl, points, count, n, k, byref(options))
        outputs = (points[:k].copy(), matches, workspace, workspace.size, byref(fit))
        call(library.bregman_k_means_with_f32, *problem, *outputs)

    pairs = [
        (
            seconds(ours),
            seconds(lambda: peer.fit(points)),
        )
        for _ in range(7)
    ]
    own, other = np.min(pairs, axis=0) * 1e3 / [fit.iterations, peer.n_iter_]
    print(f"| {count:,} | {n} | {k} | {own:.1f} ms | {other:.1f} ms |")


def batch(library: ctypes.CDLL, count: int, n: int) -> None:
    references, queries = np.split(distributions(2 * count, n), 2)
    book, matches = np.zeros(8, np.uintp), np.empty((count, 2), np.uintp)
    table = np.empty(count * (n + 3), np.float32)
    measure = library.bregman_measure_kl
    call(
        library.bregman_codebook_init_f32,
        book,
        measure,
        references,
        count,
        n,
        table,
        table.size,
    )
    library.one_by_one.restype = None

    def nanoseconds(search: Any) -> float:
        times = [
            seconds(lambda: call(search, book, queries, count, matches))
            for _ in range(300)
        ]
        return min(times) * 1e9 / count**2

    single, tiled = map(
        nanoseconds, [library.one_by_one, library.bregman_codebook_nearest_batch_f32]
    )
    print(
        f"{count} by {count} of {n} bins, a pair: nearest {single:.1f} ns, batch {tiled:.1f} ns"
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        library = load(Path(sys.argv[1]), folder)
        batch(library, 256, 257)
        print(
            "\n| points | bins | k | an iteration | scikit-learn's |\n|--:|--:|--:|--:|--:|"
        )
        for size in SIZES:
            k_means(library, *size)


if __name__ == "__main__":
    main()
