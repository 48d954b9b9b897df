"""Every distribution's addressed forms.

Generated from isorand-core by `cargo xtask ptx`: do not edit.
"""

# mypy: allow-untyped-decorators

import triton
import triton.language as tl

from ._builtins import draw, is_constant, sampler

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

_BITS_AT = sampler("bits", "at", ["u32", "u64"])
_BITS_BLOCK = sampler("bits", "block", ["u32", "u64"])
_RANDOM_AT = sampler("random", "at", ["f32", "f64"])
_RANDOM_BLOCK = sampler("random", "block", ["f32", "f64"])
_UNIFORM_AT = sampler("uniform", "at", ["f32", "f64"])
_UNIFORM_BLOCK = sampler("uniform", "block", ["f32", "f64"])
_STANDARD_NORMAL_AT = sampler("standard_normal", "at", ["f32", "f64"])
_STANDARD_NORMAL_BLOCK = sampler("standard_normal", "block", ["f32", "f64"])
_NORMAL_AT = sampler("normal", "at", ["f32", "f64"])
_NORMAL_BLOCK = sampler("normal", "block", ["f32", "f64"])
_TRUNCATED_NORMAL_AT = sampler("truncated_normal", "at", ["f32", "f64"])
_TRUNCATED_NORMAL_BLOCK = sampler("truncated_normal", "block", ["f32", "f64"])
_LOGNORMAL_AT = sampler("lognormal", "at", ["f32", "f64"])
_LOGNORMAL_BLOCK = sampler("lognormal", "block", ["f32", "f64"])
_EXPONENTIAL_AT = sampler("exponential", "at", ["f32", "f64"])
_EXPONENTIAL_BLOCK = sampler("exponential", "block", ["f32", "f64"])
_GAMMA_AT = sampler("gamma", "at", ["f32", "f64"])
_GAMMA_BLOCK = sampler("gamma", "block", ["f32", "f64"])
_CHISQUARE_AT = sampler("chisquare", "at", ["f32", "f64"])
_CHISQUARE_BLOCK = sampler("chisquare", "block", ["f32", "f64"])
_BETA_AT = sampler("beta", "at", ["f32", "f64"])
_BETA_BLOCK = sampler("beta", "block", ["f32", "f64"])
_STANDARD_T_AT = sampler("standard_t", "at", ["f32", "f64"])
_STANDARD_T_BLOCK = sampler("standard_t", "block", ["f32", "f64"])
_F_AT = sampler("f", "at", ["f32", "f64"])
_F_BLOCK = sampler("f", "block", ["f32", "f64"])
_CAUCHY_AT = sampler("cauchy", "at", ["f32", "f64"])
_CAUCHY_BLOCK = sampler("cauchy", "block", ["f32", "f64"])
_LAPLACE_AT = sampler("laplace", "at", ["f32", "f64"])
_LAPLACE_BLOCK = sampler("laplace", "block", ["f32", "f64"])
_LOGISTIC_AT = sampler("logistic", "at", ["f32", "f64"])
_LOGISTIC_BLOCK = sampler("logistic", "block", ["f32", "f64"])
_GUMBEL_AT = sampler("gumbel", "at", ["f32", "f64"])
_GUMBEL_BLOCK = sampler("gumbel", "block", ["f32", "f64"])
_WEIBULL_AT = sampler("weibull", "at", ["f32", "f64"])
_WEIBULL_BLOCK = sampler("weibull", "block", ["f32", "f64"])
_PARETO_AT = sampler("pareto", "at", ["f32", "f64"])
_PARETO_BLOCK = sampler("pareto", "block", ["f32", "f64"])
_RAYLEIGH_AT = sampler("rayleigh", "at", ["f32", "f64"])
_RAYLEIGH_BLOCK = sampler("rayleigh", "block", ["f32", "f64"])
_TRIANGULAR_AT = sampler("triangular", "at", ["f32", "f64"])
_TRIANGULAR_BLOCK = sampler("triangular", "block", ["f32", "f64"])
_INTEGERS_AT = sampler("integers", "at", ["i64"])
_INTEGERS_BLOCK = sampler("integers", "block", ["i64"])
_BERNOULLI_AT = sampler("bernoulli", "at", ["u32"])
_BERNOULLI_BLOCK = sampler("bernoulli", "block", ["u32"])
_POISSON_AT = sampler("poisson", "at", ["i64"])
_POISSON_BLOCK = sampler("poisson", "block", ["i64"])
_BINOMIAL_AT = sampler("binomial", "at", ["i64"])
_BINOMIAL_BLOCK = sampler("binomial", "block", ["i64"])
_GEOMETRIC_AT = sampler("geometric", "at", ["i64"])
_GEOMETRIC_BLOCK = sampler("geometric", "block", ["i64"])
_NEGATIVE_BINOMIAL_AT = sampler("negative_binomial", "at", ["i64"])
_NEGATIVE_BINOMIAL_BLOCK = sampler("negative_binomial", "block", ["i64"])


@triton.jit
def bits_at(seed: tl.tensor, subsequence: tl.tensor, position: tl.tensor, dtype: tl.constexpr = tl.uint32) -> tl.tensor:
    """Raw random words: the elements that a bulk fill puts at these addresses."""
    return draw(_BITS_AT, dtype, seed=seed, subsequence=subsequence, position=position)


@triton.jit
def bits_block(seed: tl.tensor, subsequence: tl.tensor, block: tl.tensor, dtype: tl.constexpr = tl.uint32) -> tl.tuple:
    """Raw random words: a tuple of the elements from position N * block on; N is 4 in uint32, 2 in uint64."""
    return draw(_BITS_BLOCK, dtype, seed=seed, subsequence=subsequence, block=block)


@triton.jit
def random_at(seed: tl.tensor, subsequence: tl.tensor, position: tl.tensor, dtype: tl.constexpr = tl.float32) -> tl.tensor:
    """Uniform on [0, 1): the elements that a bulk fill puts at these addresses."""
    return draw(_RANDOM_AT, dtype, seed=seed, subsequence=subsequence, position=position)


@triton.jit
def random_block(seed: tl.tensor, subsequence: tl.tensor, block: tl.tensor, dtype: tl.constexpr = tl.float32) -> tl.tuple:
    """Uniform on [0, 1): a tuple of the elements from position N * block on; N is 4 in float32, 2 in float64."""
    return draw(_RANDOM_BLOCK, dtype, seed=seed, subsequence=subsequence, block=block)


@triton.jit
def uniform_at(seed: tl.tensor, subsequence: tl.tensor, position: tl.tensor, low: tl.tensor = 0.0, high: tl.tensor = 1.0, dtype: tl.constexpr = tl.float32) -> tl.tensor:
    """Uniform on [low, high): the elements that a bulk fill puts at these addresses."""
    if is_constant(low, 0.0) and is_constant(high, 1.0):
        return draw(_RANDOM_AT, dtype, seed=seed, subsequence=subsequence, position=position)
    else:
        return draw(_UNIFORM_AT, dtype, seed=seed, subsequence=subsequence, position=position, low=low, high=high)


@triton.jit
def uniform_block(seed: tl.tensor, subsequence: tl.tensor, block: tl.tensor, low: tl.tensor = 0.0, high: tl.tensor = 1.0, dtype: tl.constexpr = tl.float32) -> tl.tuple:
    """Uniform on [low, high): a tuple of the elements from position N * block on; N is 4 in float32, 2 in float64."""
    if is_constant(low, 0.0) and is_constant(high, 1.0):
        return draw(_RANDOM_BLOCK, dtype, seed=seed, subsequence=subsequence, block=block)
    else:
        return draw(_UNIFORM_BLOCK, dtype, seed=seed, subsequence=subsequence, block=block, low=low, high=high)


@triton.jit
def standard_normal_at(seed: tl.tensor, subsequence: tl.tensor, position: tl.tensor, dtype: tl.constexpr = tl.float32) -> tl.tensor:
    """Normal with mean 0 and standard deviation 1: the elements that a bulk fill puts at these addresses."""
    return draw(_STANDARD_NORMAL_AT, dtype, seed=seed, subsequence=subsequence, position=position)


@triton.jit
def standard_normal_block(seed: tl.tensor, subsequence: tl.tensor, block: tl.tensor, dtype: tl.constexpr = tl.float32) -> tl.tuple:
    """Normal with mean 0 and standard deviation 1: a tuple of the elements from position N * block on; N is 4 in float32, 2 in float64."""
    return draw(_STANDARD_NORMAL_BLOCK, dtype, seed=seed, subsequence=subsequence, block=block)


@triton.jit
def normal_at(seed: tl.tensor, subsequence: tl.tensor, position: tl.tensor, loc: tl.tensor = 0.0, scale: tl.tensor = 1.0, dtype: tl.constexpr = tl.float32) -> tl.tensor:
    """Normal (Gaussian): the elements that a bulk fill puts at these addresses."""
    if is_constant(loc, 0.0) and is_constant(scale, 1.0):
        return draw(_STANDARD_NORMAL_AT, dtype, seed=seed, subsequence=subsequence, position=position)
    else:
        return draw(_NORMAL_AT, dtype, seed=seed, subsequence=subsequence, position=position, loc=loc, scale=scale)


@triton.jit
def normal_block(seed: tl.tensor, subsequence: tl.tensor, block: tl.tensor, loc: tl.tensor = 0.0, scale: tl.tensor = 1.0, dtype: tl.constexpr = tl.float32) -> tl.tuple:
    """Normal (Gaussian): a tuple of the elements from position N * block on; N is 4 in float32, 2 in float64."""
    if is_constant(loc, 0.0) and is_constant(scale, 1.0):
        return draw(_STANDARD_NORMAL_BLOCK, dtype, seed=seed, subsequence=subsequence, block=block)
    else:
        return draw(_NORMAL_BLOCK, dtype, seed=seed, subsequence=subsequence, block=block, loc=loc, scale=scale)


@triton.jit
def truncated_normal_at(seed: tl.tensor, subsequence: tl.tensor, position: tl.tensor, low: tl.tensor, high: tl.tensor, loc: tl.tensor = 0.0, scale: tl.tensor = 1.0, dtype: tl.constexpr = tl.float32) -> tl.tensor:
    """Normal, given that the value is in [low, high): the elements that a bulk fill puts at these addresses."""
    return draw(_TRUNCATED_NORMAL_AT, dtype, seed=seed, subsequence=subsequence, position=position, low=low, high=high, loc=loc, scale=scale)


@triton.jit
def truncated_normal_block(seed: tl.tensor, subsequence: tl.tensor, block: tl.tensor, low: tl.tensor, high: tl.tensor, loc: tl.tensor = 0.0, scale: tl.tensor = 1.0, dtype: tl.constexpr = tl.float32) -> tl.tuple:
    """Normal, given that the value is in [low, high): a tuple of the elements from position N * block on; N is 4 in float32, 2 in float64."""
    return draw(_TRUNCATED_NORMAL_BLOCK, dtype, seed=seed, subsequence=subsequence, block=block, low=low, high=high, loc=loc, scale=scale)


@triton.jit
def lognormal_at(seed: tl.tensor, subsequence: tl.tensor, position: tl.tensor, mean: tl.tensor = 0.0, sigma: tl.tensor = 1.0, dtype: tl.constexpr = tl.float32) -> tl.tensor:
    """Log-normal: the elements that a bulk fill puts at these addresses."""
    return draw(_LOGNORMAL_AT, dtype, seed=seed, subsequence=subsequence, position=position, mean=mean, sigma=sigma)


@triton.jit
def lognormal_block(seed: tl.tensor, subsequence: tl.tensor, block: tl.tensor, mean: tl.tensor = 0.0, sigma: tl.tensor = 1.0, dtype: tl.constexpr = tl.float32) -> tl.tuple:
    """Log-normal: a tuple of the elements from position N * block on; N is 4 in float32, 2 in float64."""
    return draw(_LOGNORMAL_BLOCK, dtype, seed=seed, subsequence=subsequence, block=block, mean=mean, sigma=sigma)


@triton.jit
def exponential_at(seed: tl.tensor, subsequence: tl.tensor, position: tl.tensor, scale: tl.tensor = 1.0, dtype: tl.constexpr = tl.float32) -> tl.tensor:
    """Exponential: the elements that a bulk fill puts at these addresses."""
    return draw(_EXPONENTIAL_AT, dtype, seed=seed, subsequence=subsequence, position=position, scale=scale)


@triton.jit
def exponential_block(seed: tl.tensor, subsequence: tl.tensor, block: tl.tensor, scale: tl.tensor = 1.0, dtype: tl.constexpr = tl.float32) -> tl.tuple:
    """Exponential: a tuple of the elements from position N * block on; N is 4 in float32, 2 in float64."""
    return draw(_EXPONENTIAL_BLOCK, dtype, seed=seed, subsequence=subsequence, block=block, scale=scale)


@triton.jit
def gamma_at(seed: tl.tensor, subsequence: tl.tensor, position: tl.tensor, shape: tl.tensor, scale: tl.tensor = 1.0, dtype: tl.constexpr = tl.float32) -> tl.tensor:
    """Gamma: the elements that a bulk fill puts at these addresses."""
    return draw(_GAMMA_AT, dtype, seed=seed, subsequence=subsequence, position=position, shape=shape, scale=scale)


@triton.jit
def gamma_block(seed: tl.tensor, subsequence: tl.tensor, block: tl.tensor, shape: tl.tensor, scale: tl.tensor = 1.0, dtype: tl.constexpr = tl.float32) -> tl.tuple:
    """Gamma: a tuple of the elements from position N * block on; N is 4 in float32, 2 in float64."""
    return draw(_GAMMA_BLOCK, dtype, seed=seed, subsequence=subsequence, block=block, shape=shape, scale=scale)


@triton.jit
def chisquare_at(seed: tl.tensor, subsequence: tl.tensor, position: tl.tensor, df: tl.tensor, dtype: tl.constexpr = tl.float32) -> tl.tensor:
    """Chi-square: the elements that a bulk fill puts at these addresses."""
    return draw(_CHISQUARE_AT, dtype, seed=seed, subsequence=subsequence, position=position, df=df)


@triton.jit
def chisquare_block(seed: tl.tensor, subsequence: tl.tensor, block: tl.tensor, df: tl.tensor, dtype: tl.constexpr = tl.float32) -> tl.tuple:
    """Chi-square: a tuple of the elements from position N * block on; N is 4 in float32, 2 in float64."""
    return draw(_CHISQUARE_BLOCK, dtype, seed=seed, subsequence=subsequence, block=block, df=df)


@triton.jit
def beta_at(seed: tl.tensor, subsequence: tl.tensor, position: tl.tensor, a: tl.tensor, b: tl.tensor, dtype: tl.constexpr = tl.float32) -> tl.tensor:
    """Beta on [0, 1]: the elements that a bulk fill puts at these addresses."""
    return draw(_BETA_AT, dtype, seed=seed, subsequence=subsequence, position=position, a=a, b=b)


@triton.jit
def beta_block(seed: tl.tensor, subsequence: tl.tensor, block: tl.tensor, a: tl.tensor, b: tl.tensor, dtype: tl.constexpr = tl.float32) -> tl.tuple:
    """Beta on [0, 1]: a tuple of the elements from position N * block on; N is 4 in float32, 2 in float64."""
    return draw(_BETA_BLOCK, dtype, seed=seed, subsequence=subsequence, block=block, a=a, b=b)


@triton.jit
def standard_t_at(seed: tl.tensor, subsequence: tl.tensor, position: tl.tensor, df: tl.tensor, dtype: tl.constexpr = tl.float32) -> tl.tensor:
    """Student's t: the elements that a bulk fill puts at these addresses."""
    return draw(_STANDARD_T_AT, dtype, seed=seed, subsequence=subsequence, position=position, df=df)


@triton.jit
def standard_t_block(seed: tl.tensor, subsequence: tl.tensor, block: tl.tensor, df: tl.tensor, dtype: tl.constexpr = tl.float32) -> tl.tuple:
    """Student's t: a tuple of the elements from position N * block on; N is 4 in float32, 2 in float64."""
    return draw(_STANDARD_T_BLOCK, dtype, seed=seed, subsequence=subsequence, block=block, df=df)


@triton.jit
def f_at(seed: tl.tensor, subsequence: tl.tensor, position: tl.tensor, dfnum: tl.tensor, dfden: tl.tensor, dtype: tl.constexpr = tl.float32) -> tl.tensor:
    """Fisher and Snedecor's F: the elements that a bulk fill puts at these addresses."""
    return draw(_F_AT, dtype, seed=seed, subsequence=subsequence, position=position, dfnum=dfnum, dfden=dfden)


@triton.jit
def f_block(seed: tl.tensor, subsequence: tl.tensor, block: tl.tensor, dfnum: tl.tensor, dfden: tl.tensor, dtype: tl.constexpr = tl.float32) -> tl.tuple:
    """Fisher and Snedecor's F: a tuple of the elements from position N * block on; N is 4 in float32, 2 in float64."""
    return draw(_F_BLOCK, dtype, seed=seed, subsequence=subsequence, block=block, dfnum=dfnum, dfden=dfden)


@triton.jit
def cauchy_at(seed: tl.tensor, subsequence: tl.tensor, position: tl.tensor, loc: tl.tensor = 0.0, scale: tl.tensor = 1.0, dtype: tl.constexpr = tl.float32) -> tl.tensor:
    """Cauchy (Lorentz): the elements that a bulk fill puts at these addresses."""
    return draw(_CAUCHY_AT, dtype, seed=seed, subsequence=subsequence, position=position, loc=loc, scale=scale)


@triton.jit
def cauchy_block(seed: tl.tensor, subsequence: tl.tensor, block: tl.tensor, loc: tl.tensor = 0.0, scale: tl.tensor = 1.0, dtype: tl.constexpr = tl.float32) -> tl.tuple:
    """Cauchy (Lorentz): a tuple of the elements from position N * block on; N is 4 in float32, 2 in float64."""
    return draw(_CAUCHY_BLOCK, dtype, seed=seed, subsequence=subsequence, block=block, loc=loc, scale=scale)


@triton.jit
def laplace_at(seed: tl.tensor, subsequence: tl.tensor, position: tl.tensor, loc: tl.tensor = 0.0, scale: tl.tensor = 1.0, dtype: tl.constexpr = tl.float32) -> tl.tensor:
    """Laplace (double exponential): the elements that a bulk fill puts at these addresses."""
    return draw(_LAPLACE_AT, dtype, seed=seed, subsequence=subsequence, position=position, loc=loc, scale=scale)


@triton.jit
def laplace_block(seed: tl.tensor, subsequence: tl.tensor, block: tl.tensor, loc: tl.tensor = 0.0, scale: tl.tensor = 1.0, dtype: tl.constexpr = tl.float32) -> tl.tuple:
    """Laplace (double exponential): a tuple of the elements from position N * block on; N is 4 in float32, 2 in float64."""
    return draw(_LAPLACE_BLOCK, dtype, seed=seed, subsequence=subsequence, block=block, loc=loc, scale=scale)


@triton.jit
def logistic_at(seed: tl.tensor, subsequence: tl.tensor, position: tl.tensor, loc: tl.tensor = 0.0, scale: tl.tensor = 1.0, dtype: tl.constexpr = tl.float32) -> tl.tensor:
    """Logistic: the elements that a bulk fill puts at these addresses."""
    return draw(_LOGISTIC_AT, dtype, seed=seed, subsequence=subsequence, position=position, loc=loc, scale=scale)


@triton.jit
def logistic_block(seed: tl.tensor, subsequence: tl.tensor, block: tl.tensor, loc: tl.tensor = 0.0, scale: tl.tensor = 1.0, dtype: tl.constexpr = tl.float32) -> tl.tuple:
    """Logistic: a tuple of the elements from position N * block on; N is 4 in float32, 2 in float64."""
    return draw(_LOGISTIC_BLOCK, dtype, seed=seed, subsequence=subsequence, block=block, loc=loc, scale=scale)


@triton.jit
def gumbel_at(seed: tl.tensor, subsequence: tl.tensor, position: tl.tensor, loc: tl.tensor = 0.0, scale: tl.tensor = 1.0, dtype: tl.constexpr = tl.float32) -> tl.tensor:
    """Gumbel (extreme value, of maxima): the elements that a bulk fill puts at these addresses."""
    return draw(_GUMBEL_AT, dtype, seed=seed, subsequence=subsequence, position=position, loc=loc, scale=scale)


@triton.jit
def gumbel_block(seed: tl.tensor, subsequence: tl.tensor, block: tl.tensor, loc: tl.tensor = 0.0, scale: tl.tensor = 1.0, dtype: tl.constexpr = tl.float32) -> tl.tuple:
    """Gumbel (extreme value, of maxima): a tuple of the elements from position N * block on; N is 4 in float32, 2 in float64."""
    return draw(_GUMBEL_BLOCK, dtype, seed=seed, subsequence=subsequence, block=block, loc=loc, scale=scale)


@triton.jit
def weibull_at(seed: tl.tensor, subsequence: tl.tensor, position: tl.tensor, a: tl.tensor, dtype: tl.constexpr = tl.float32) -> tl.tensor:
    """Weibull, with scale 1: the elements that a bulk fill puts at these addresses."""
    return draw(_WEIBULL_AT, dtype, seed=seed, subsequence=subsequence, position=position, a=a)


@triton.jit
def weibull_block(seed: tl.tensor, subsequence: tl.tensor, block: tl.tensor, a: tl.tensor, dtype: tl.constexpr = tl.float32) -> tl.tuple:
    """Weibull, with scale 1: a tuple of the elements from position N * block on; N is 4 in float32, 2 in float64."""
    return draw(_WEIBULL_BLOCK, dtype, seed=seed, subsequence=subsequence, block=block, a=a)


@triton.jit
def pareto_at(seed: tl.tensor, subsequence: tl.tensor, position: tl.tensor, a: tl.tensor, dtype: tl.constexpr = tl.float32) -> tl.tensor:
    """Pareto of the second kind (Lomax), from 0: the elements that a bulk fill puts at these addresses."""
    return draw(_PARETO_AT, dtype, seed=seed, subsequence=subsequence, position=position, a=a)


@triton.jit
def pareto_block(seed: tl.tensor, subsequence: tl.tensor, block: tl.tensor, a: tl.tensor, dtype: tl.constexpr = tl.float32) -> tl.tuple:
    """Pareto of the second kind (Lomax), from 0: a tuple of the elements from position N * block on; N is 4 in float32, 2 in float64."""
    return draw(_PARETO_BLOCK, dtype, seed=seed, subsequence=subsequence, block=block, a=a)


@triton.jit
def rayleigh_at(seed: tl.tensor, subsequence: tl.tensor, position: tl.tensor, scale: tl.tensor = 1.0, dtype: tl.constexpr = tl.float32) -> tl.tensor:
    """Rayleigh: the elements that a bulk fill puts at these addresses."""
    return draw(_RAYLEIGH_AT, dtype, seed=seed, subsequence=subsequence, position=position, scale=scale)


@triton.jit
def rayleigh_block(seed: tl.tensor, subsequence: tl.tensor, block: tl.tensor, scale: tl.tensor = 1.0, dtype: tl.constexpr = tl.float32) -> tl.tuple:
    """Rayleigh: a tuple of the elements from position N * block on; N is 4 in float32, 2 in float64."""
    return draw(_RAYLEIGH_BLOCK, dtype, seed=seed, subsequence=subsequence, block=block, scale=scale)


@triton.jit
def triangular_at(seed: tl.tensor, subsequence: tl.tensor, position: tl.tensor, left: tl.tensor, mode: tl.tensor, right: tl.tensor, dtype: tl.constexpr = tl.float32) -> tl.tensor:
    """Triangular on [left, right]: the elements that a bulk fill puts at these addresses."""
    return draw(_TRIANGULAR_AT, dtype, seed=seed, subsequence=subsequence, position=position, left=left, mode=mode, right=right)


@triton.jit
def triangular_block(seed: tl.tensor, subsequence: tl.tensor, block: tl.tensor, left: tl.tensor, mode: tl.tensor, right: tl.tensor, dtype: tl.constexpr = tl.float32) -> tl.tuple:
    """Triangular on [left, right]: a tuple of the elements from position N * block on; N is 4 in float32, 2 in float64."""
    return draw(_TRIANGULAR_BLOCK, dtype, seed=seed, subsequence=subsequence, block=block, left=left, mode=mode, right=right)


@triton.jit
def integers_at(seed: tl.tensor, subsequence: tl.tensor, position: tl.tensor, low: tl.tensor, high: tl.tensor, dtype: tl.constexpr = tl.int64) -> tl.tensor:
    """Integers in [low, high), with no bias: the elements that a bulk fill puts at these addresses."""
    return draw(_INTEGERS_AT, dtype, seed=seed, subsequence=subsequence, position=position, low=low, high=high)


@triton.jit
def integers_block(seed: tl.tensor, subsequence: tl.tensor, block: tl.tensor, low: tl.tensor, high: tl.tensor, dtype: tl.constexpr = tl.int64) -> tl.tuple:
    """Integers in [low, high), with no bias: a tuple of the elements from position N * block on; N is 4 in int64."""
    return draw(_INTEGERS_BLOCK, dtype, seed=seed, subsequence=subsequence, block=block, low=low, high=high)


@triton.jit
def bernoulli_at(seed: tl.tensor, subsequence: tl.tensor, position: tl.tensor, p: tl.tensor, dtype: tl.constexpr = tl.uint32) -> tl.tensor:
    """Bernoulli: true, or 1, with probability p: the elements that a bulk fill puts at these addresses."""
    return draw(_BERNOULLI_AT, dtype, seed=seed, subsequence=subsequence, position=position, p=p)


@triton.jit
def bernoulli_block(seed: tl.tensor, subsequence: tl.tensor, block: tl.tensor, p: tl.tensor, dtype: tl.constexpr = tl.uint32) -> tl.tuple:
    """Bernoulli: true, or 1, with probability p: a tuple of the elements from position N * block on; N is 8 in uint32."""
    return draw(_BERNOULLI_BLOCK, dtype, seed=seed, subsequence=subsequence, block=block, p=p)


@triton.jit
def poisson_at(seed: tl.tensor, subsequence: tl.tensor, position: tl.tensor, lam: tl.tensor = 1.0, dtype: tl.constexpr = tl.int64) -> tl.tensor:
    """Poisson: the elements that a bulk fill puts at these addresses."""
    return draw(_POISSON_AT, dtype, seed=seed, subsequence=subsequence, position=position, lam=lam)


@triton.jit
def poisson_block(seed: tl.tensor, subsequence: tl.tensor, block: tl.tensor, lam: tl.tensor = 1.0, dtype: tl.constexpr = tl.int64) -> tl.tuple:
    """Poisson: a tuple of the elements from position N * block on; N is 4 in int64."""
    return draw(_POISSON_BLOCK, dtype, seed=seed, subsequence=subsequence, block=block, lam=lam)


@triton.jit
def binomial_at(seed: tl.tensor, subsequence: tl.tensor, position: tl.tensor, n: tl.tensor, p: tl.tensor, dtype: tl.constexpr = tl.int64) -> tl.tensor:
    """Binomial: successes in n trials: the elements that a bulk fill puts at these addresses."""
    return draw(_BINOMIAL_AT, dtype, seed=seed, subsequence=subsequence, position=position, n=n, p=p)


@triton.jit
def binomial_block(seed: tl.tensor, subsequence: tl.tensor, block: tl.tensor, n: tl.tensor, p: tl.tensor, dtype: tl.constexpr = tl.int64) -> tl.tuple:
    """Binomial: successes in n trials: a tuple of the elements from position N * block on; N is 4 in int64."""
    return draw(_BINOMIAL_BLOCK, dtype, seed=seed, subsequence=subsequence, block=block, n=n, p=p)


@triton.jit
def geometric_at(seed: tl.tensor, subsequence: tl.tensor, position: tl.tensor, p: tl.tensor, dtype: tl.constexpr = tl.int64) -> tl.tensor:
    """Geometric: trials up to and including the first success: the elements that a bulk fill puts at these addresses."""
    return draw(_GEOMETRIC_AT, dtype, seed=seed, subsequence=subsequence, position=position, p=p)


@triton.jit
def geometric_block(seed: tl.tensor, subsequence: tl.tensor, block: tl.tensor, p: tl.tensor, dtype: tl.constexpr = tl.int64) -> tl.tuple:
    """Geometric: trials up to and including the first success: a tuple of the elements from position N * block on; N is 4 in int64."""
    return draw(_GEOMETRIC_BLOCK, dtype, seed=seed, subsequence=subsequence, block=block, p=p)


@triton.jit
def negative_binomial_at(seed: tl.tensor, subsequence: tl.tensor, position: tl.tensor, n: tl.tensor, p: tl.tensor, dtype: tl.constexpr = tl.int64) -> tl.tensor:
    """Negative binomial: failures before the nth success: the elements that a bulk fill puts at these addresses."""
    return draw(_NEGATIVE_BINOMIAL_AT, dtype, seed=seed, subsequence=subsequence, position=position, n=n, p=p)


@triton.jit
def negative_binomial_block(seed: tl.tensor, subsequence: tl.tensor, block: tl.tensor, n: tl.tensor, p: tl.tensor, dtype: tl.constexpr = tl.int64) -> tl.tuple:
    """Negative binomial: failures before the nth success: a tuple of the elements from position N * block on; N is 2 in int64."""
    return draw(_NEGATIVE_BINOMIAL_BLOCK, dtype, seed=seed, subsequence=subsequence, block=block, n=n, p=p)
