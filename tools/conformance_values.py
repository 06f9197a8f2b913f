"""Prints tests/c/conformance/scores.inc: the scores of the conformance inputs, from mpmath.

python3 tools/conformance_values.py > tests/c/conformance/scores.inc
"""

from collections.abc import Callable

from mpmath import (  # type: ignore[import-untyped]
    exp,
    fsum,
    inf,
    log,
    mp,
    mpf,
    nstr,
)

mp.dps = 120

Vector = list[mpf]
KINDS = ["INDEPENDENT", "CLOSE", "PROPORTIONAL", "ZEROS", "SUBNORMAL", "VAST"]
LENGTHS = [3, 37, 130]


def inputs(kind: str, n: int) -> tuple[Vector, Vector]:
    """As `fill` in scores.c. Every number is exact in both precisions."""
    p, q = [], []
    for i in range(n):
        a, b = (i * 7919 + 13) % 1021 + 1, (i * 104729 + 500) % 1019 + 1
        x, y = {
            "INDEPENDENT": (mpf(a) / 65536, mpf(b) / 65536),
            "CLOSE": (mpf(a) / 1024, mpf(a * 8192 + b % 5 - 2) / 8388608),
            "PROPORTIONAL": (mpf(a * 2048 + b % 3) * 3 / 2048, mpf(a)),
            "ZEROS": (mpf(a if i % 3 else 0) / 1024, mpf(b if i % 6 else 0) / 1024),
            "SUBNORMAL": (mpf(a) / 2**140, mpf(b) / 2**145),
            "VAST": (mpf(a) * 2**117, mpf(b) * 2**116),
        }[kind]
        p.append(x)
        q.append(y)
    return p, q


def normalised(p: Vector) -> Vector:
    total = fsum(p)
    return [x / total for x in p]


def plogq(p: mpf, q: mpf) -> mpf:
    return 0 if p == 0 else inf if q == 0 else p * log(p / q)


def kl(p: Vector, q: Vector) -> mpf:
    return fsum(map(plogq, normalised(p), normalised(q)))


def jensen_shannon(p: Vector, q: Vector) -> mpf:
    mean = [x + y for x, y in zip(normalised(p), normalised(q), strict=True)]
    return (kl(p, mean) + kl(q, mean)) / 2


def itakura_saito(p: Vector, q: Vector) -> mpf:
    bins = [(x, y) for x, y in zip(p, q, strict=True) if x or y]
    return fsum(x / y - log(x / y) - 1 if x and y else inf for x, y in bins)


def gain_invariant(p: Vector, q: Vector) -> mpf:
    ratios = [x / y for x, y in zip(p, q, strict=True) if x and y]
    return itakura_saito(p, [y * fsum(ratios) / len(ratios) for y in q])


def softmax(x: Vector) -> Vector:
    return normalised([exp(value - max(x)) for value in x])


SCORES: list[Callable[[Vector, Vector], mpf]] = [
    kl,
    lambda p, q: kl(softmax(p), softmax(q)),
    lambda p, q: fsum(plogq(x, y) - x + y for x, y in zip(p, q, strict=True)),
    itakura_saito,
    jensen_shannon,
    lambda p, q: kl(p, q) + kl(q, p),
    lambda p, q: (itakura_saito(p, q) + itakura_saito(q, p)) / 2,
    gain_invariant,
    lambda p, _: -fsum(plogq(x, 1) for x in normalised(p)),
    lambda p, _: max(p) - log(max(softmax(p))),
]


def main() -> None:
    print(
        "/* Written by tools/conformance_values.py: do not edit. -1 stands for infinity. */"
    )
    for kind in KINDS:
        for n in LENGTHS:
            values = (score(*inputs(kind, n)) for score in SCORES)
            texts = ("-1" if value == inf else nstr(value, 18) for value in values)
            print(f"{{{kind}, {n}, {{{', '.join(texts)}}}}},")


if __name__ == "__main__":
    main()
