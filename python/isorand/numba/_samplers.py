"""Every distribution's in-kernel forms.

Generated from isorand-core by `cargo xtask ptx`: do not edit.
"""

from typing import Any

from ._primitives import Primitive, jitable

__all__ = [
    "bernoulli_at",
    "bernoulli_block",
    "beta_at",
    "beta_block",
    "binomial_at",
    "binomial_block",
    "bits_at",
    "bits_block",
    "cauchy_at",
    "cauchy_block",
    "chisquare_at",
    "chisquare_block",
    "exponential_at",
    "exponential_block",
    "f_at",
    "f_block",
    "gamma_at",
    "gamma_block",
    "geometric_at",
    "geometric_block",
    "gumbel_at",
    "gumbel_block",
    "integers_at",
    "integers_block",
    "laplace_at",
    "laplace_block",
    "logistic_at",
    "logistic_block",
    "lognormal_at",
    "lognormal_block",
    "negative_binomial_at",
    "negative_binomial_block",
    "normal_at",
    "normal_block",
    "pareto_at",
    "pareto_block",
    "poisson_at",
    "poisson_block",
    "random_at",
    "random_block",
    "rayleigh_at",
    "rayleigh_block",
    "standard_normal_at",
    "standard_normal_block",
    "standard_t_at",
    "standard_t_block",
    "triangular_at",
    "triangular_block",
    "truncated_normal_at",
    "truncated_normal_block",
    "uniform_at",
    "uniform_block",
    "weibull_at",
    "weibull_block",
]

_BITS_AT = Primitive("bits_{}_at", ["u32", "u64"])
_BITS_BLOCK = Primitive("bits_{}_block", ["u32", "u64"])
_BITS_NEXT = Primitive("rng_bits_{}", ["u32", "u64"])
_RANDOM_AT = Primitive("random_{}_at", ["f32", "f64"])
_RANDOM_BLOCK = Primitive("random_{}_block", ["f32", "f64"])
_RANDOM_NEXT = Primitive("rng_random_{}", ["f32", "f64"])
_UNIFORM_AT = Primitive("uniform_{}_at", ["f32", "f64"])
_UNIFORM_BLOCK = Primitive("uniform_{}_block", ["f32", "f64"])
_UNIFORM_NEXT = Primitive("rng_uniform_{}", ["f32", "f64"])
_STANDARD_NORMAL_AT = Primitive("standard_normal_{}_at", ["f32", "f64"])
_STANDARD_NORMAL_BLOCK = Primitive("standard_normal_{}_block", ["f32", "f64"])
_STANDARD_NORMAL_NEXT = Primitive("rng_standard_normal_{}", ["f32", "f64"])
_NORMAL_AT = Primitive("normal_{}_at", ["f32", "f64"])
_NORMAL_BLOCK = Primitive("normal_{}_block", ["f32", "f64"])
_NORMAL_NEXT = Primitive("rng_normal_{}", ["f32", "f64"])
_TRUNCATED_NORMAL_AT = Primitive("truncated_normal_{}_at", ["f32", "f64"])
_TRUNCATED_NORMAL_BLOCK = Primitive("truncated_normal_{}_block", ["f32", "f64"])
_TRUNCATED_NORMAL_NEXT = Primitive("rng_truncated_normal_{}", ["f32", "f64"])
_LOGNORMAL_AT = Primitive("lognormal_{}_at", ["f32", "f64"])
_LOGNORMAL_BLOCK = Primitive("lognormal_{}_block", ["f32", "f64"])
_LOGNORMAL_NEXT = Primitive("rng_lognormal_{}", ["f32", "f64"])
_EXPONENTIAL_AT = Primitive("exponential_{}_at", ["f32", "f64"])
_EXPONENTIAL_BLOCK = Primitive("exponential_{}_block", ["f32", "f64"])
_EXPONENTIAL_NEXT = Primitive("rng_exponential_{}", ["f32", "f64"])
_GAMMA_AT = Primitive("gamma_{}_at", ["f32", "f64"])
_GAMMA_BLOCK = Primitive("gamma_{}_block", ["f32", "f64"])
_GAMMA_NEXT = Primitive("rng_gamma_{}", ["f32", "f64"])
_CHISQUARE_AT = Primitive("chisquare_{}_at", ["f32", "f64"])
_CHISQUARE_BLOCK = Primitive("chisquare_{}_block", ["f32", "f64"])
_CHISQUARE_NEXT = Primitive("rng_chisquare_{}", ["f32", "f64"])
_BETA_AT = Primitive("beta_{}_at", ["f32", "f64"])
_BETA_BLOCK = Primitive("beta_{}_block", ["f32", "f64"])
_BETA_NEXT = Primitive("rng_beta_{}", ["f32", "f64"])
_STANDARD_T_AT = Primitive("standard_t_{}_at", ["f32", "f64"])
_STANDARD_T_BLOCK = Primitive("standard_t_{}_block", ["f32", "f64"])
_STANDARD_T_NEXT = Primitive("rng_standard_t_{}", ["f32", "f64"])
_F_AT = Primitive("f_{}_at", ["f32", "f64"])
_F_BLOCK = Primitive("f_{}_block", ["f32", "f64"])
_F_NEXT = Primitive("rng_f_{}", ["f32", "f64"])
_CAUCHY_AT = Primitive("cauchy_{}_at", ["f32", "f64"])
_CAUCHY_BLOCK = Primitive("cauchy_{}_block", ["f32", "f64"])
_CAUCHY_NEXT = Primitive("rng_cauchy_{}", ["f32", "f64"])
_LAPLACE_AT = Primitive("laplace_{}_at", ["f32", "f64"])
_LAPLACE_BLOCK = Primitive("laplace_{}_block", ["f32", "f64"])
_LAPLACE_NEXT = Primitive("rng_laplace_{}", ["f32", "f64"])
_LOGISTIC_AT = Primitive("logistic_{}_at", ["f32", "f64"])
_LOGISTIC_BLOCK = Primitive("logistic_{}_block", ["f32", "f64"])
_LOGISTIC_NEXT = Primitive("rng_logistic_{}", ["f32", "f64"])
_GUMBEL_AT = Primitive("gumbel_{}_at", ["f32", "f64"])
_GUMBEL_BLOCK = Primitive("gumbel_{}_block", ["f32", "f64"])
_GUMBEL_NEXT = Primitive("rng_gumbel_{}", ["f32", "f64"])
_WEIBULL_AT = Primitive("weibull_{}_at", ["f32", "f64"])
_WEIBULL_BLOCK = Primitive("weibull_{}_block", ["f32", "f64"])
_WEIBULL_NEXT = Primitive("rng_weibull_{}", ["f32", "f64"])
_PARETO_AT = Primitive("pareto_{}_at", ["f32", "f64"])
_PARETO_BLOCK = Primitive("pareto_{}_block", ["f32", "f64"])
_PARETO_NEXT = Primitive("rng_pareto_{}", ["f32", "f64"])
_RAYLEIGH_AT = Primitive("rayleigh_{}_at", ["f32", "f64"])
_RAYLEIGH_BLOCK = Primitive("rayleigh_{}_block", ["f32", "f64"])
_RAYLEIGH_NEXT = Primitive("rng_rayleigh_{}", ["f32", "f64"])
_TRIANGULAR_AT = Primitive("triangular_{}_at", ["f32", "f64"])
_TRIANGULAR_BLOCK = Primitive("triangular_{}_block", ["f32", "f64"])
_TRIANGULAR_NEXT = Primitive("rng_triangular_{}", ["f32", "f64"])
_INTEGERS_AT = Primitive("integers_{}_at", ["i64"])
_INTEGERS_BLOCK = Primitive("integers_{}_block", ["i64"])
_INTEGERS_NEXT = Primitive("rng_integers_{}", ["i64"])
_BERNOULLI_AT = Primitive("bernoulli_{}_at", ["u32"])
_BERNOULLI_BLOCK = Primitive("bernoulli_{}_block", ["u32"])
_BERNOULLI_NEXT = Primitive("rng_bernoulli_{}", ["u32"])
_POISSON_AT = Primitive("poisson_{}_at", ["i64"])
_POISSON_BLOCK = Primitive("poisson_{}_block", ["i64"])
_POISSON_NEXT = Primitive("rng_poisson_{}", ["i64"])
_BINOMIAL_AT = Primitive("binomial_{}_at", ["i64"])
_BINOMIAL_BLOCK = Primitive("binomial_{}_block", ["i64"])
_BINOMIAL_NEXT = Primitive("rng_binomial_{}", ["i64"])
_GEOMETRIC_AT = Primitive("geometric_{}_at", ["i64"])
_GEOMETRIC_BLOCK = Primitive("geometric_{}_block", ["i64"])
_GEOMETRIC_NEXT = Primitive("rng_geometric_{}", ["i64"])
_NEGATIVE_BINOMIAL_AT = Primitive("negative_binomial_{}_at", ["i64"])
_NEGATIVE_BINOMIAL_BLOCK = Primitive("negative_binomial_{}_block", ["i64"])
_NEGATIVE_BINOMIAL_NEXT = Primitive("rng_negative_binomial_{}", ["i64"])


@jitable
def bits_at(seed: int, subsequence: int, position: int, dtype: Any = None) -> Any:
    """Raw random words: the element that a bulk fill puts at this address.

    `dtype` is u32 unless given.
    """
    return _BITS_AT(dtype, seed, subsequence, position)


@jitable
def bits_block(seed: int, subsequence: int, block: int, dtype: Any = None) -> Any:
    """Raw random words: the elements from position N * block on; N is 4 in u32, 2 in u64.

    `dtype` is u32 unless given.
    """
    return _BITS_BLOCK(dtype, seed, subsequence, block)


@jitable
def random_at(seed: int, subsequence: int, position: int, dtype: Any = None) -> Any:
    """Uniform on [0, 1): the element that a bulk fill puts at this address.

    `dtype` is f32 unless given.
    """
    return _RANDOM_AT(dtype, seed, subsequence, position)


@jitable
def random_block(seed: int, subsequence: int, block: int, dtype: Any = None) -> Any:
    """Uniform on [0, 1): the elements from position N * block on; N is 4 in f32, 2 in f64.

    `dtype` is f32 unless given.
    """
    return _RANDOM_BLOCK(dtype, seed, subsequence, block)


@jitable
def uniform_at(seed: int, subsequence: int, position: int, low: float = 0.0, high: float = 1.0, dtype: Any = None) -> Any:
    """Uniform on [low, high): the element that a bulk fill puts at this address.

    `dtype` is f32 unless given.
    """
    if low == 0.0 and high == 1.0:
        return _RANDOM_AT(dtype, seed, subsequence, position)
    return _UNIFORM_AT(dtype, seed, subsequence, position, low, high)


@jitable
def uniform_block(seed: int, subsequence: int, block: int, low: float = 0.0, high: float = 1.0, dtype: Any = None) -> Any:
    """Uniform on [low, high): the elements from position N * block on; N is 4 in f32, 2 in f64.

    `dtype` is f32 unless given.
    """
    if low == 0.0 and high == 1.0:
        return _RANDOM_BLOCK(dtype, seed, subsequence, block)
    return _UNIFORM_BLOCK(dtype, seed, subsequence, block, low, high)


@jitable
def standard_normal_at(seed: int, subsequence: int, position: int, dtype: Any = None) -> Any:
    """Normal with mean 0 and standard deviation 1: the element that a bulk fill puts at this address.

    `dtype` is f32 unless given.
    """
    return _STANDARD_NORMAL_AT(dtype, seed, subsequence, position)


@jitable
def standard_normal_block(seed: int, subsequence: int, block: int, dtype: Any = None) -> Any:
    """Normal with mean 0 and standard deviation 1: the elements from position N * block on; N is 4 in f32, 2 in f64.

    `dtype` is f32 unless given.
    """
    return _STANDARD_NORMAL_BLOCK(dtype, seed, subsequence, block)


@jitable
def normal_at(seed: int, subsequence: int, position: int, loc: float = 0.0, scale: float = 1.0, dtype: Any = None) -> Any:
    """Normal (Gaussian): the element that a bulk fill puts at this address.

    `dtype` is f32 unless given.
    """
    if loc == 0.0 and scale == 1.0:
        return _STANDARD_NORMAL_AT(dtype, seed, subsequence, position)
    return _NORMAL_AT(dtype, seed, subsequence, position, loc, scale)


@jitable
def normal_block(seed: int, subsequence: int, block: int, loc: float = 0.0, scale: float = 1.0, dtype: Any = None) -> Any:
    """Normal (Gaussian): the elements from position N * block on; N is 4 in f32, 2 in f64.

    `dtype` is f32 unless given.
    """
    if loc == 0.0 and scale == 1.0:
        return _STANDARD_NORMAL_BLOCK(dtype, seed, subsequence, block)
    return _NORMAL_BLOCK(dtype, seed, subsequence, block, loc, scale)


@jitable
def truncated_normal_at(seed: int, subsequence: int, position: int, low: float, high: float, loc: float = 0.0, scale: float = 1.0, dtype: Any = None) -> Any:
    """Normal, given that the value is in [low, high): the element that a bulk fill puts at this address.

    `dtype` is f32 unless given.
    """
    return _TRUNCATED_NORMAL_AT(dtype, seed, subsequence, position, low, high, loc, scale)


@jitable
def truncated_normal_block(seed: int, subsequence: int, block: int, low: float, high: float, loc: float = 0.0, scale: float = 1.0, dtype: Any = None) -> Any:
    """Normal, given that the value is in [low, high): the elements from position N * block on; N is 4 in f32, 2 in f64.

    `dtype` is f32 unless given.
    """
    return _TRUNCATED_NORMAL_BLOCK(dtype, seed, subsequence, block, low, high, loc, scale)


@jitable
def lognormal_at(seed: int, subsequence: int, position: int, mean: float = 0.0, sigma: float = 1.0, dtype: Any = None) -> Any:
    """Log-normal: the element that a bulk fill puts at this address.

    `dtype` is f32 unless given.
    """
    return _LOGNORMAL_AT(dtype, seed, subsequence, position, mean, sigma)


@jitable
def lognormal_block(seed: int, subsequence: int, block: int, mean: float = 0.0, sigma: float = 1.0, dtype: Any = None) -> Any:
    """Log-normal: the elements from position N * block on; N is 4 in f32, 2 in f64.

    `dtype` is f32 unless given.
    """
    return _LOGNORMAL_BLOCK(dtype, seed, subsequence, block, mean, sigma)


@jitable
def exponential_at(seed: int, subsequence: int, position: int, scale: float = 1.0, dtype: Any = None) -> Any:
    """Exponential: the element that a bulk fill puts at this address.

    `dtype` is f32 unless given.
    """
    return _EXPONENTIAL_AT(dtype, seed, subsequence, position, scale)


@jitable
def exponential_block(seed: int, subsequence: int, block: int, scale: float = 1.0, dtype: Any = None) -> Any:
    """Exponential: the elements from position N * block on; N is 4 in f32, 2 in f64.

    `dtype` is f32 unless given.
    """
    return _EXPONENTIAL_BLOCK(dtype, seed, subsequence, block, scale)


@jitable
def gamma_at(seed: int, subsequence: int, position: int, shape: float, scale: float = 1.0, dtype: Any = None) -> Any:
    """Gamma: the element that a bulk fill puts at this address.

    `dtype` is f32 unless given.
    """
    return _GAMMA_AT(dtype, seed, subsequence, position, shape, scale)


@jitable
def gamma_block(seed: int, subsequence: int, block: int, shape: float, scale: float = 1.0, dtype: Any = None) -> Any:
    """Gamma: the elements from position N * block on; N is 4 in f32, 2 in f64.

    `dtype` is f32 unless given.
    """
    return _GAMMA_BLOCK(dtype, seed, subsequence, block, shape, scale)


@jitable
def chisquare_at(seed: int, subsequence: int, position: int, df: float, dtype: Any = None) -> Any:
    """Chi-square: the element that a bulk fill puts at this address.

    `dtype` is f32 unless given.
    """
    return _CHISQUARE_AT(dtype, seed, subsequence, position, df)


@jitable
def chisquare_block(seed: int, subsequence: int, block: int, df: float, dtype: Any = None) -> Any:
    """Chi-square: the elements from position N * block on; N is 4 in f32, 2 in f64.

    `dtype` is f32 unless given.
    """
    return _CHISQUARE_BLOCK(dtype, seed, subsequence, block, df)


@jitable
def beta_at(seed: int, subsequence: int, position: int, a: float, b: float, dtype: Any = None) -> Any:
    """Beta on [0, 1]: the element that a bulk fill puts at this address.

    `dtype` is f32 unless given.
    """
    return _BETA_AT(dtype, seed, subsequence, position, a, b)


@jitable
def beta_block(seed: int, subsequence: int, block: int, a: float, b: float, dtype: Any = None) -> Any:
    """Beta on [0, 1]: the elements from position N * block on; N is 4 in f32, 2 in f64.

    `dtype` is f32 unless given.
    """
    return _BETA_BLOCK(dtype, seed, subsequence, block, a, b)


@jitable
def standard_t_at(seed: int, subsequence: int, position: int, df: float, dtype: Any = None) -> Any:
    """Student's t: the element that a bulk fill puts at this address.

    `dtype` is f32 unless given.
    """
    return _STANDARD_T_AT(dtype, seed, subsequence, position, df)


@jitable
def standard_t_block(seed: int, subsequence: int, block: int, df: float, dtype: Any = None) -> Any:
    """Student's t: the elements from position N * block on; N is 4 in f32, 2 in f64.

    `dtype` is f32 unless given.
    """
    return _STANDARD_T_BLOCK(dtype, seed, subsequence, block, df)


@jitable
def f_at(seed: int, subsequence: int, position: int, dfnum: float, dfden: float, dtype: Any = None) -> Any:
    """Fisher and Snedecor's F: the element that a bulk fill puts at this address.

    `dtype` is f32 unless given.
    """
    return _F_AT(dtype, seed, subsequence, position, dfnum, dfden)


@jitable
def f_block(seed: int, subsequence: int, block: int, dfnum: float, dfden: float, dtype: Any = None) -> Any:
    """Fisher and Snedecor's F: the elements from position N * block on; N is 4 in f32, 2 in f64.

    `dtype` is f32 unless given.
    """
    return _F_BLOCK(dtype, seed, subsequence, block, dfnum, dfden)


@jitable
def cauchy_at(seed: int, subsequence: int, position: int, loc: float = 0.0, scale: float = 1.0, dtype: Any = None) -> Any:
    """Cauchy (Lorentz): the element that a bulk fill puts at this address.

    `dtype` is f32 unless given.
    """
    return _CAUCHY_AT(dtype, seed, subsequence, position, loc, scale)


@jitable
def cauchy_block(seed: int, subsequence: int, block: int, loc: float = 0.0, scale: float = 1.0, dtype: Any = None) -> Any:
    """Cauchy (Lorentz): the elements from position N * block on; N is 4 in f32, 2 in f64.

    `dtype` is f32 unless given.
    """
    return _CAUCHY_BLOCK(dtype, seed, subsequence, block, loc, scale)


@jitable
def laplace_at(seed: int, subsequence: int, position: int, loc: float = 0.0, scale: float = 1.0, dtype: Any = None) -> Any:
    """Laplace (double exponential): the element that a bulk fill puts at this address.

    `dtype` is f32 unless given.
    """
    return _LAPLACE_AT(dtype, seed, subsequence, position, loc, scale)


@jitable
def laplace_block(seed: int, subsequence: int, block: int, loc: float = 0.0, scale: float = 1.0, dtype: Any = None) -> Any:
    """Laplace (double exponential): the elements from position N * block on; N is 4 in f32, 2 in f64.

    `dtype` is f32 unless given.
    """
    return _LAPLACE_BLOCK(dtype, seed, subsequence, block, loc, scale)


@jitable
def logistic_at(seed: int, subsequence: int, position: int, loc: float = 0.0, scale: float = 1.0, dtype: Any = None) -> Any:
    """Logistic: the element that a bulk fill puts at this address.

    `dtype` is f32 unless given.
    """
    return _LOGISTIC_AT(dtype, seed, subsequence, position, loc, scale)


@jitable
def logistic_block(seed: int, subsequence: int, block: int, loc: float = 0.0, scale: float = 1.0, dtype: Any = None) -> Any:
    """Logistic: the elements from position N * block on; N is 4 in f32, 2 in f64.

    `dtype` is f32 unless given.
    """
    return _LOGISTIC_BLOCK(dtype, seed, subsequence, block, loc, scale)


@jitable
def gumbel_at(seed: int, subsequence: int, position: int, loc: float = 0.0, scale: float = 1.0, dtype: Any = None) -> Any:
    """Gumbel (extreme value, of maxima): the element that a bulk fill puts at this address.

    `dtype` is f32 unless given.
    """
    return _GUMBEL_AT(dtype, seed, subsequence, position, loc, scale)


@jitable
def gumbel_block(seed: int, subsequence: int, block: int, loc: float = 0.0, scale: float = 1.0, dtype: Any = None) -> Any:
    """Gumbel (extreme value, of maxima): the elements from position N * block on; N is 4 in f32, 2 in f64.

    `dtype` is f32 unless given.
    """
    return _GUMBEL_BLOCK(dtype, seed, subsequence, block, loc, scale)


@jitable
def weibull_at(seed: int, subsequence: int, position: int, a: float, dtype: Any = None) -> Any:
    """Weibull, with scale 1: the element that a bulk fill puts at this address.

    `dtype` is f32 unless given.
    """
    return _WEIBULL_AT(dtype, seed, subsequence, position, a)


@jitable
def weibull_block(seed: int, subsequence: int, block: int, a: float, dtype: Any = None) -> Any:
    """Weibull, with scale 1: the elements from position N * block on; N is 4 in f32, 2 in f64.

    `dtype` is f32 unless given.
    """
    return _WEIBULL_BLOCK(dtype, seed, subsequence, block, a)


@jitable
def pareto_at(seed: int, subsequence: int, position: int, a: float, dtype: Any = None) -> Any:
    """Pareto of the second kind (Lomax), from 0: the element that a bulk fill puts at this address.

    `dtype` is f32 unless given.
    """
    return _PARETO_AT(dtype, seed, subsequence, position, a)


@jitable
def pareto_block(seed: int, subsequence: int, block: int, a: float, dtype: Any = None) -> Any:
    """Pareto of the second kind (Lomax), from 0: the elements from position N * block on; N is 4 in f32, 2 in f64.

    `dtype` is f32 unless given.
    """
    return _PARETO_BLOCK(dtype, seed, subsequence, block, a)


@jitable
def rayleigh_at(seed: int, subsequence: int, position: int, scale: float = 1.0, dtype: Any = None) -> Any:
    """Rayleigh: the element that a bulk fill puts at this address.

    `dtype` is f32 unless given.
    """
    return _RAYLEIGH_AT(dtype, seed, subsequence, position, scale)


@jitable
def rayleigh_block(seed: int, subsequence: int, block: int, scale: float = 1.0, dtype: Any = None) -> Any:
    """Rayleigh: the elements from position N * block on; N is 4 in f32, 2 in f64.

    `dtype` is f32 unless given.
    """
    return _RAYLEIGH_BLOCK(dtype, seed, subsequence, block, scale)


@jitable
def triangular_at(seed: int, subsequence: int, position: int, left: float, mode: float, right: float, dtype: Any = None) -> Any:
    """Triangular on [left, right]: the element that a bulk fill puts at this address.

    `dtype` is f32 unless given.
    """
    return _TRIANGULAR_AT(dtype, seed, subsequence, position, left, mode, right)


@jitable
def triangular_block(seed: int, subsequence: int, block: int, left: float, mode: float, right: float, dtype: Any = None) -> Any:
    """Triangular on [left, right]: the elements from position N * block on; N is 4 in f32, 2 in f64.

    `dtype` is f32 unless given.
    """
    return _TRIANGULAR_BLOCK(dtype, seed, subsequence, block, left, mode, right)


@jitable
def integers_at(seed: int, subsequence: int, position: int, low: int, high: int, dtype: Any = None) -> Any:
    """Integers in [low, high), with no bias: the element that a bulk fill puts at this address.

    `dtype` is i64 unless given.
    """
    return _INTEGERS_AT(dtype, seed, subsequence, position, low, high)


@jitable
def integers_block(seed: int, subsequence: int, block: int, low: int, high: int, dtype: Any = None) -> Any:
    """Integers in [low, high), with no bias: the elements from position N * block on; N is 4 in i64.

    `dtype` is i64 unless given.
    """
    return _INTEGERS_BLOCK(dtype, seed, subsequence, block, low, high)


@jitable
def bernoulli_at(seed: int, subsequence: int, position: int, p: float, dtype: Any = None) -> Any:
    """Bernoulli: true, or 1, with probability p: the element that a bulk fill puts at this address.

    `dtype` is u32 unless given.
    """
    return _BERNOULLI_AT(dtype, seed, subsequence, position, p)


@jitable
def bernoulli_block(seed: int, subsequence: int, block: int, p: float, dtype: Any = None) -> Any:
    """Bernoulli: true, or 1, with probability p: the elements from position N * block on; N is 8 in u32.

    `dtype` is u32 unless given.
    """
    return _BERNOULLI_BLOCK(dtype, seed, subsequence, block, p)


@jitable
def poisson_at(seed: int, subsequence: int, position: int, lam: float = 1.0, dtype: Any = None) -> Any:
    """Poisson: the element that a bulk fill puts at this address.

    `dtype` is i64 unless given.
    """
    return _POISSON_AT(dtype, seed, subsequence, position, lam)


@jitable
def poisson_block(seed: int, subsequence: int, block: int, lam: float = 1.0, dtype: Any = None) -> Any:
    """Poisson: the elements from position N * block on; N is 4 in i64.

    `dtype` is i64 unless given.
    """
    return _POISSON_BLOCK(dtype, seed, subsequence, block, lam)


@jitable
def binomial_at(seed: int, subsequence: int, position: int, n: float, p: float, dtype: Any = None) -> Any:
    """Binomial: successes in n trials: the element that a bulk fill puts at this address.

    `dtype` is i64 unless given.
    """
    return _BINOMIAL_AT(dtype, seed, subsequence, position, n, p)


@jitable
def binomial_block(seed: int, subsequence: int, block: int, n: float, p: float, dtype: Any = None) -> Any:
    """Binomial: successes in n trials: the elements from position N * block on; N is 4 in i64.

    `dtype` is i64 unless given.
    """
    return _BINOMIAL_BLOCK(dtype, seed, subsequence, block, n, p)


@jitable
def geometric_at(seed: int, subsequence: int, position: int, p: float, dtype: Any = None) -> Any:
    """Geometric: trials up to and including the first success: the element that a bulk fill puts at this address.

    `dtype` is i64 unless given.
    """
    return _GEOMETRIC_AT(dtype, seed, subsequence, position, p)


@jitable
def geometric_block(seed: int, subsequence: int, block: int, p: float, dtype: Any = None) -> Any:
    """Geometric: trials up to and including the first success: the elements from position N * block on; N is 4 in i64.

    `dtype` is i64 unless given.
    """
    return _GEOMETRIC_BLOCK(dtype, seed, subsequence, block, p)


@jitable
def negative_binomial_at(seed: int, subsequence: int, position: int, n: float, p: float, dtype: Any = None) -> Any:
    """Negative binomial: failures before the nth success: the element that a bulk fill puts at this address.

    `dtype` is i64 unless given.
    """
    return _NEGATIVE_BINOMIAL_AT(dtype, seed, subsequence, position, n, p)


@jitable
def negative_binomial_block(seed: int, subsequence: int, block: int, n: float, p: float, dtype: Any = None) -> Any:
    """Negative binomial: failures before the nth success: the elements from position N * block on; N is 2 in i64.

    `dtype` is i64 unless given.
    """
    return _NEGATIVE_BINOMIAL_BLOCK(dtype, seed, subsequence, block, n, p)


class Samplers:
    """The methods that `Rng` has for each distribution."""

    def bits(self, dtype: Any = None) -> Any:
        """Raw random words: the next value.

        `dtype` is u32 unless given.
        """
        return _BITS_NEXT(dtype, self)

    def random(self, dtype: Any = None) -> Any:
        """Uniform on [0, 1): the next value.

        `dtype` is f32 unless given.
        """
        return _RANDOM_NEXT(dtype, self)

    def uniform(self, low: float = 0.0, high: float = 1.0, dtype: Any = None) -> Any:
        """Uniform on [low, high): the next value.

        `dtype` is f32 unless given.
        """
        if low == 0.0 and high == 1.0:
            return _RANDOM_NEXT(dtype, self)
        return _UNIFORM_NEXT(dtype, self, low, high)

    def standard_normal(self, dtype: Any = None) -> Any:
        """Normal with mean 0 and standard deviation 1: the next value.

        `dtype` is f32 unless given.
        """
        return _STANDARD_NORMAL_NEXT(dtype, self)

    def normal(self, loc: float = 0.0, scale: float = 1.0, dtype: Any = None) -> Any:
        """Normal (Gaussian): the next value.

        `dtype` is f32 unless given.
        """
        if loc == 0.0 and scale == 1.0:
            return _STANDARD_NORMAL_NEXT(dtype, self)
        return _NORMAL_NEXT(dtype, self, loc, scale)

    def truncated_normal(self, low: float, high: float, loc: float = 0.0, scale: float = 1.0, dtype: Any = None) -> Any:
        """Normal, given that the value is in [low, high): the next value.

        `dtype` is f32 unless given.
        """
        return _TRUNCATED_NORMAL_NEXT(dtype, self, low, high, loc, scale)

    def lognormal(self, mean: float = 0.0, sigma: float = 1.0, dtype: Any = None) -> Any:
        """Log-normal: the next value.

        `dtype` is f32 unless given.
        """
        return _LOGNORMAL_NEXT(dtype, self, mean, sigma)

    def exponential(self, scale: float = 1.0, dtype: Any = None) -> Any:
        """Exponential: the next value.

        `dtype` is f32 unless given.
        """
        return _EXPONENTIAL_NEXT(dtype, self, scale)

    def gamma(self, shape: float, scale: float = 1.0, dtype: Any = None) -> Any:
        """Gamma: the next value.

        `dtype` is f32 unless given.
        """
        return _GAMMA_NEXT(dtype, self, shape, scale)

    def chisquare(self, df: float, dtype: Any = None) -> Any:
        """Chi-square: the next value.

        `dtype` is f32 unless given.
        """
        return _CHISQUARE_NEXT(dtype, self, df)

    def beta(self, a: float, b: float, dtype: Any = None) -> Any:
        """Beta on [0, 1]: the next value.

        `dtype` is f32 unless given.
        """
        return _BETA_NEXT(dtype, self, a, b)

    def standard_t(self, df: float, dtype: Any = None) -> Any:
        """Student's t: the next value.

        `dtype` is f32 unless given.
        """
        return _STANDARD_T_NEXT(dtype, self, df)

    def f(self, dfnum: float, dfden: float, dtype: Any = None) -> Any:
        """Fisher and Snedecor's F: the next value.

        `dtype` is f32 unless given.
        """
        return _F_NEXT(dtype, self, dfnum, dfden)

    def cauchy(self, loc: float = 0.0, scale: float = 1.0, dtype: Any = None) -> Any:
        """Cauchy (Lorentz): the next value.

        `dtype` is f32 unless given.
        """
        return _CAUCHY_NEXT(dtype, self, loc, scale)

    def laplace(self, loc: float = 0.0, scale: float = 1.0, dtype: Any = None) -> Any:
        """Laplace (double exponential): the next value.

        `dtype` is f32 unless given.
        """
        return _LAPLACE_NEXT(dtype, self, loc, scale)

    def logistic(self, loc: float = 0.0, scale: float = 1.0, dtype: Any = None) -> Any:
        """Logistic: the next value.

        `dtype` is f32 unless given.
        """
        return _LOGISTIC_NEXT(dtype, self, loc, scale)

    def gumbel(self, loc: float = 0.0, scale: float = 1.0, dtype: Any = None) -> Any:
        """Gumbel (extreme value, of maxima): the next value.

        `dtype` is f32 unless given.
        """
        return _GUMBEL_NEXT(dtype, self, loc, scale)

    def weibull(self, a: float, dtype: Any = None) -> Any:
        """Weibull, with scale 1: the next value.

        `dtype` is f32 unless given.
        """
        return _WEIBULL_NEXT(dtype, self, a)

    def pareto(self, a: float, dtype: Any = None) -> Any:
        """Pareto of the second kind (Lomax), from 0: the next value.

        `dtype` is f32 unless given.
        """
        return _PARETO_NEXT(dtype, self, a)

    def rayleigh(self, scale: float = 1.0, dtype: Any = None) -> Any:
        """Rayleigh: the next value.

        `dtype` is f32 unless given.
        """
        return _RAYLEIGH_NEXT(dtype, self, scale)

    def triangular(self, left: float, mode: float, right: float, dtype: Any = None) -> Any:
        """Triangular on [left, right]: the next value.

        `dtype` is f32 unless given.
        """
        return _TRIANGULAR_NEXT(dtype, self, left, mode, right)

    def integers(self, low: int, high: int, dtype: Any = None) -> Any:
        """Integers in [low, high), with no bias: the next value.

        `dtype` is i64 unless given.
        """
        return _INTEGERS_NEXT(dtype, self, low, high)

    def bernoulli(self, p: float, dtype: Any = None) -> Any:
        """Bernoulli: true, or 1, with probability p: the next value.

        `dtype` is u32 unless given.
        """
        return _BERNOULLI_NEXT(dtype, self, p)

    def poisson(self, lam: float = 1.0, dtype: Any = None) -> Any:
        """Poisson: the next value.

        `dtype` is i64 unless given.
        """
        return _POISSON_NEXT(dtype, self, lam)

    def binomial(self, n: float, p: float, dtype: Any = None) -> Any:
        """Binomial: successes in n trials: the next value.

        `dtype` is i64 unless given.
        """
        return _BINOMIAL_NEXT(dtype, self, n, p)

    def geometric(self, p: float, dtype: Any = None) -> Any:
        """Geometric: trials up to and including the first success: the next value.

        `dtype` is i64 unless given.
        """
        return _GEOMETRIC_NEXT(dtype, self, p)

    def negative_binomial(self, n: float, p: float, dtype: Any = None) -> Any:
        """Negative binomial: failures before the nth success: the next value.

        `dtype` is i64 unless given.
        """
        return _NEGATIVE_BINOMIAL_NEXT(dtype, self, n, p)
