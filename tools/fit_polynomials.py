"""Fits the kernels' polynomials and prints src/math/coefficients.rs.

    python3 tools/fit_polynomials.py > src/math/coefficients.rs

Each fit is a Chebyshev interpolant, within a few percent of the best polynomial. The error
that is printed is measured after the coefficients are rounded to their type.
"""

import struct
from collections.abc import Callable
from dataclasses import dataclass

from mpmath import (  # type: ignore[import-untyped]
    atan,
    atanh,
    chebyfit,
    expm1,
    linspace,
    log,
    log1p,
    mp,
    mpf,
    polyval,
    sqrt,
)

mp.dps = 60


@dataclass(frozen=True)
class Fit:
    """A function, its interval, and how many coefficients each precision spends on it."""

    name: str
    formula: str
    function: Callable[[mpf], mpf]
    interval: tuple[float, float]
    terms: dict[str, int]
    # The lowest coefficients, where they are exact. `function` is then the rest of the series.
    exact: tuple[int, ...] = ()


def atanh_tail(z: mpf) -> mpf:
    s = sqrt(z)
    return 2 * (atanh(s) - s) / s**3


def atan_tail(z: mpf) -> mpf:
    s = sqrt(z)
    return (atan(s) - s) / s**3


def minus_ln(g: mpf) -> mpf:
    return -log1p(-g) / g


def exp2(r: mpf) -> mpf:
    return mpf(2) ** r


def exp_tail(r: mpf) -> mpf:
    return (expm1(r) - r) / r**2


def jensen_near(z: mpf) -> mpf:
    t = sqrt(z)
    return ((1 + t) * log1p(t) + (1 - t) * log1p(-t)) / z


def jensen_far(w: mpf) -> mpf:
    return (2 - w) * log(2 - w)


FITS = [
    Fit(
        "ATANH",
        "2 atanh(s)/s in z = s²",
        atanh_tail,
        (0, 0.0401),
        {"f32": 3, "f64": 7},
        (2,),
    ),
    Fit(
        "ATAN",
        "atan(s)/s in z = s²",
        atan_tail,
        (0, 0.1716),
        {"f32": 4, "f64": 11},
        (1,),
    ),
    Fit("LN", "−ln(1 − g)/g in g", minus_ln, (-0.4143, 0.293), {"f32": 7}),
    Fit("EXP2", "2ʳ in r", exp2, (-0.5, 0.5), {"f32": 6, "f64": 12}),
    Fit("EXP", "eʳ in r", exp_tail, (-0.347, 0.3471), {"f32": 5, "f64": 10}, (1, 1)),
    Fit(
        "JENSEN_NEAR",
        "((1 + t) ln(1 + t) + (1 − t) ln(1 − t))/t² in z = t²",
        jensen_near,
        (0, 0.2501),
        {"f32": 4, "f64": 11},
    ),
    Fit(
        "JENSEN_FAR",
        "(2 − w) ln(2 − w) in w",
        jensen_far,
        (0, 0.5),
        {"f32": 6, "f64": 13},
    ),
]


def literal(value: mpf, precision: str) -> str:
    """The shortest decimal that reads back as the value rounded to the precision."""
    code = {"f32": "f", "f64": "d"}[precision]
    bits = struct.pack(code, float(value))
    decimals = (f"{float(value):.{digits}e}" for digits in range(17))
    return next(text for text in decimals if struct.pack(code, float(text)) == bits)


def constant(fit: Fit, precision: str) -> str:
    """One Rust constant, under a comment with its worst relative error."""
    if precision not in fit.terms:
        return (
            "    // A division is cheaper than so long a polynomial.\n"
            f"    const {fit.name}: &[Self] = &[];\n"
        )
    fitted = chebyfit(fit.function, fit.interval, fit.terms[precision])
    literals = [literal(value, precision) for value in fitted]
    rounded = [mpf(text) for text in literals]
    points = linspace(*fit.interval, 1001)[1:]
    error = max(abs(polyval(rounded, x) / fit.function(x) - 1) for x in points)
    literals += [f"{value}.0" for value in fit.exact]
    lines = "".join(f"        {text},\n" for text in literals)
    return (
        f"    // The fitted part's relative error is {float(error):.1e}.\n"
        f"    const {fit.name}: &[Self] = &[\n{lines}    ];\n"
    )


def main() -> None:
    print(
        "//! The kernels' polynomials. Written by `tools/fit_polynomials.py`: do not edit.\n"
    )
    print("/// Coefficients, from the highest power down.")
    print("pub trait Coefficients: Sized + 'static {")
    for fit in FITS:
        print(f"    /// {fit.formula}, on [{fit.interval[0]}, {fit.interval[1]}].")
        print(f"    const {fit.name}: &[Self];")
    print("}")
    for precision in ("f32", "f64"):
        print(
            "\n#[rustfmt::skip]\n#[allow(clippy::approx_constant, clippy::excessive_precision)]"
        )
        print(f"impl Coefficients for {precision} {{")
        print("".join(constant(fit, precision) for fit in FITS) + "}")


if __name__ == "__main__":
    main()
