"""Fit the polynomials behind isorand's log, exp, sine, cosine and normal quantile.

Usage: python scripts/fit_polynomials.py > crates/isorand-core/src/math/coefficients.rs

Nearly every value depends on these numbers: a different fit is a different stream.
"""

from collections.abc import Callable
from dataclasses import dataclass

import mpmath as mp
import numpy as np

mp.mp.prec = 160

Function = Callable[[mp.mpf], mp.mpf]

GRID_POINTS = 1200
EXCHANGES = 12
PRECISION = {"f32": 24, "f64": 53}
SCALAR: dict[str, type[np.floating]] = {"f32": np.float32, "f64": np.float64}


@dataclass(frozen=True)
class Problem:
    """Minimise the largest |weight(x) * (polynomial(x) - target(x))| on [low, high]."""

    name: str
    formula: str
    target: Function
    weight: Function
    low: mp.mpf
    high: mp.mpf
    terms: dict[str, int]


def half_turns(w: mp.mpf) -> mp.mpf:
    """The x >= 0 for which w = 1/4 - x^2."""
    return mp.sqrt(mp.mpf(1) / 4 - w)


def quantile_over_y(w: mp.mpf) -> mp.mpf:
    """The normal quantile of (1 + y) / 2, over y, for the y at which w = -ln(1 - y^2)."""
    y = mp.sqrt(-mp.expm1(-w))
    return mp.sqrt(2) * mp.erfinv(y) / y


def quantile_piece(
    name: str, variable: str, middle: float, reach: float, terms: dict[str, int]
) -> Problem:
    def target(x: mp.mpf) -> mp.mpf:
        return quantile_over_y(x + middle if variable == "w" else (x + middle) ** 2)

    formula = f"`Φ⁻¹((1 + y) / 2) = y P({variable} - {middle})` with `w = -ln(1 - y²)`"
    formula += f", to ±{reach}; relative"
    return Problem(
        name, formula, target, lambda x: 1 / target(x), mp.mpf(-reach), mp.mpf(reach), terms
    )


PROBLEMS = [
    Problem(
        name="LN",
        formula="`ln(1 + f) = f + f² P(f)` for `1 + f` in [√½, √2]; relative",
        target=lambda f: (mp.log1p(f) - f) / f**2,
        weight=lambda f: abs(f**2 / mp.log1p(f)),
        low=mp.sqrt(0.5) - 1,
        high=mp.sqrt(2) - 1,
        terms={"f32": 8},
    ),
    Problem(
        name="LN_BELOW_ONE",
        formula="`ln(1 + f) = f + f² P(f)` for `1 + f` in [½, 1]; over its power of 2,",
        target=lambda f: (mp.log1p(f) - f) / f**2,
        # In effect in ulp, since the rounding of f leaves little room just below a result of ½.
        weight=lambda f: f**2 / 2 ** mp.floor(mp.log(-mp.log1p(f), 2)),
        low=mp.mpf(-0.5),
        high=mp.mpf(0),
        terms={"f32": 8},
    ),
    Problem(
        name="LN",
        formula="`ln((1 + s) / (1 - s)) = 2s + s³ P(s²)` for a ratio in [√½, √2]; relative",
        target=lambda z: 2 * (mp.atanh(mp.sqrt(z)) / mp.sqrt(z) - 1) / z,
        weight=lambda z: z / 2,
        low=mp.mpf(0),
        high=(3 - mp.sqrt(8)) ** 2,
        terms={"f64": 7},
    ),
    Problem(
        name="SIN",
        formula="`sin(πx) = x P(¼ - x²)` for `|x| ≤ ½`; absolute",
        target=lambda w: mp.sinpi(half_turns(w)) / half_turns(w),
        weight=half_turns,
        low=mp.mpf(0),
        high=mp.mpf(0.25),
        terms={"f32": 5, "f64": 8},
    ),
    Problem(
        name="COS",
        formula="`cos(πx) = w P(w)` with `w = ¼ - x²`, for `|x| ≤ ½`; absolute",
        target=lambda w: mp.cospi(half_turns(w)) / w,
        weight=lambda w: w,
        low=mp.mpf(0),
        high=mp.mpf(0.25),
        terms={"f32": 4, "f64": 8},
    ),
    Problem(
        name="EXP",
        formula="`exp(r) - 1 = r + r² P(r)` for `|r| ≤ ½ ln 2`; relative",
        target=lambda r: (mp.expm1(r) - r) / r**2,
        weight=lambda r: abs(r**2 / mp.expm1(r)),
        low=mp.mpf(-0.3467),
        high=mp.mpf(0.3467),
        terms={"f32": 5, "f64": 11},
    ),
    quantile_piece("QUANTILE_MIDDLE", "w", 3.125, 3.125, {"f32": 10, "f64": 24}),
    quantile_piece("QUANTILE_TAIL", "√w", 3.625, 1.125, {"f32": 9}),
    quantile_piece("QUANTILE_TAIL", "√w", 4.5625, 2.0625, {"f64": 30}),
    quantile_piece("QUANTILE_ROUGH", "w", 4.875, 4.875, {"f32": 11}),
]


def alternating_peaks(errors: list[mp.mpf], count: int) -> list[int]:
    """Indices of at most `count` error peaks of alternating sign."""
    peaks = [0]
    for index, error in enumerate(errors):
        if (error > 0) != (errors[peaks[-1]] > 0):
            peaks.append(index)
        elif abs(error) > abs(errors[peaks[-1]]):
            peaks[-1] = index
    while len(peaks) > count:
        peaks.pop(0 if abs(errors[peaks[0]]) < abs(errors[peaks[-1]]) else -1)
    return peaks


def remez(basis: list[list[mp.mpf]], goal: list[mp.mpf]) -> list[mp.mpf]:
    """The minimax combination of the columns of `basis`, by Remez exchange on its rows."""
    terms = len(basis[0])
    reference = [(2 * k + 1) * len(goal) // (2 * terms + 2) for k in range(terms + 1)]
    for _ in range(EXCHANGES):
        system = mp.matrix([[*basis[row], (-1) ** k] for k, row in enumerate(reference)])
        solution = list(mp.lu_solve(system, [goal[row] for row in reference]))[:terms]
        errors = [mp.fdot(row, solution) - y for row, y in zip(basis, goal, strict=True)]
        reference = alternating_peaks(errors, terms + 1)
    return solution


def fit(problem: Problem, dtype: str) -> tuple[list[float], mp.mpf]:
    """Coefficients rounded to `dtype`, lowest power first, and their largest error on the grid."""
    middle, radius = (problem.low + problem.high) / 2, (problem.high - problem.low) / 2
    grid = [middle - radius * mp.cospi((k + mp.mpf(0.5)) / GRID_POINTS) for k in range(GRID_POINTS)]
    weighted = [(x, problem.weight(x)) for x in grid]
    basis = [[weight * x**power for power in range(problem.terms[dtype])] for x, weight in weighted]
    goal = [weight * problem.target(x) for x, weight in weighted]
    rounded = [mp.fadd(exact, 0, prec=PRECISION[dtype]) for exact in remez(basis, goal)]
    error = max(abs(mp.fdot(row, rounded) - y) for row, y in zip(basis, goal, strict=True))
    return [float(coefficient) for coefficient in rounded], error


def main() -> None:
    print("//! Minimax coefficients, lowest power first.")
    print("//!\n//! Generated by `scripts/fit_polynomials.py`: do not edit.")
    print("\n#![allow(clippy::approx_constant, clippy::unreadable_literal)]")
    for problem in PROBLEMS:
        for dtype in problem.terms:
            coefficients, error = fit(problem, dtype)
            print(f"\n/// {problem.formula} error {float(error):.1e}.\n#[rustfmt::skip]")
            print(f"pub const {problem.name}_{dtype.upper()}: [{dtype}; {len(coefficients)}] = [")
            for coefficient in coefficients:
                print(f"    {SCALAR[dtype](coefficient)!s},")
            print("];")


if __name__ == "__main__":
    main()
