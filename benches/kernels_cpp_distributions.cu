// Rng's distributions beside cuRAND's device API, or textbook methods on it where it has none.

#include <curand_kernel.h>

#include "isorand.cuh"

using isorand::Rng;
using Xorwow = curandStateXORWOW_t;
using Philox = curandStatePhilox4_32_10_t;

__device__ void start(Rng& rng, unsigned thread) { rng = Rng(1, thread); }
__device__ void start(Philox& state, unsigned thread) { curand_init(1, thread, 0, &state); }
// A seed a thread spares XORWOW its slow skip to a subsequence, so that only draws are timed.
__device__ void start(Xorwow& state, unsigned thread) { curand_init(1 + thread, 0, 0, &state); }

// Marsaglia and Tsang's rejection, for a shape of at least 1.
template <class State> __device__ float marsaglia_tsang(State& state, float shape) {
    const float d = shape - 1.0f / 3, c = rsqrtf(9 * d);
    while (true) {
        const float z = curand_normal(&state), root = 1 + c * z;
        if (root <= 0) continue;
        const float v = root * root * root, u = curand_uniform(&state), square = z * z;
        if (u < 1 - 0.0331f * square * square) return d * v;
        if (logf(u) < 0.5f * square + d * (1 - v + logf(v))) return d * v;
    }
}

// A search up from 0, for a small mean.
template <class State> __device__ float binomial_by_inversion(State& state, float n, float p) {
    const float odds = p / (1 - p);
    float chance = expf(n * log1pf(-p)), rest = curand_uniform(&state), k = 0;
    while (rest > chance && k < n) {
        rest -= chance;
        chance *= odds * (n - k) / (k + 1);
        ++k;
    }
    return k;
}

// What Stirling's formula leaves of log(k!).
__device__ float stirling_tail(float k) {
    const float x = 1 / (k + 1);
    return x * (1.0f / 12 - x * x * (1.0f / 360 - x * x * (1.0f / 1260)));
}

// Hörmann's transformed rejection with a squeeze, for a mean of at least 10 and p of at most ½.
template <class State> __device__ float binomial_by_rejection(State& state, float n, float p) {
    const float deviation = sqrtf(n * p * (1 - p)), odds = p / (1 - p), m = floorf((n + 1) * p);
    const float b = 1.15f + 2.53f * deviation, a = -0.0873f + 0.0248f * b + 0.01f * p;
    const float squeeze = 0.92f - 4.2f / b, area = (2.83f + 5.1f / b) * deviation;
    const float at_mode = (m + 0.5f) * logf((m + 1) / (odds * (n - m + 1))) + stirling_tail(m) +
                          stirling_tail(n - m);
    while (true) {
        const float u = curand_uniform(&state) - 0.5f, v = curand_uniform(&state);
        const float edge = 0.5f - fabsf(u), k = floorf((2 * a / edge + b) * u + n * p + 0.5f);
        if (edge >= 0.07f && v <= squeeze) return k;
        if (k < 0 || k > n) continue;
        const float bound = at_mode + (n + 1) * logf((n - m + 1) / (n - k + 1)) +
                            (k + 0.5f) * logf(odds * (n - k + 1) / (k + 1)) - stirling_tail(k) -
                            stirling_tail(n - k);
        if (logf(v * area / (a / (edge * edge) + b)) <= bound) return k;
    }
}

template <class State> __device__ float textbook_gamma(State& state, float shape) {
    const float value = marsaglia_tsang(state, shape < 1 ? shape + 1 : shape);
    return shape < 1 ? value * powf(curand_uniform(&state), 1 / shape) : value;
}

template <class State> __device__ float textbook_beta(State& state, float a, float b) {
    const float x = textbook_gamma(state, a);
    return x / (x + textbook_gamma(state, b));
}

template <class State> __device__ float textbook_binomial(State& state, float n, float p) {
    return n * p < 10 ? binomial_by_inversion(state, n, p) : binomial_by_rejection(state, n, p);
}

// The parameters are the kernel's arguments, so neither side has them folded into its code.
#define SUM_KERNEL(name, State, Parameter, draw)                                            \
    extern "C" __global__ void name##_##State(float* sums, int draws, double x, double y) { \
        const unsigned thread = blockIdx.x * blockDim.x + threadIdx.x;                      \
        [[maybe_unused]] const Parameter a = x, b = y;                                      \
        State state;                                                                        \
        start(state, thread);                                                               \
        float sum = 0;                                                                      \
        for (int n = 0; n < draws; ++n) sum += draw;                                        \
        sums[thread] = sum;                                                                 \
    }
#define SUM_KERNELS(name, Parameter, ours, theirs) \
    SUM_KERNEL(name, Rng, Parameter, ours)         \
    SUM_KERNEL(name, Xorwow, Parameter, theirs)    \
    SUM_KERNEL(name, Philox, Parameter, theirs)

SUM_KERNELS(exponential, float, state.exponential(a), -a * logf(curand_uniform(&state)))
SUM_KERNELS(lognormal, float, state.lognormal(a, b), curand_log_normal(&state, a, b))
SUM_KERNELS(gamma, float, state.gamma(a, b), b * textbook_gamma(state, a))
SUM_KERNELS(beta, float, state.beta(a, b), textbook_beta(state, a, b))
SUM_KERNELS(poisson, double, state.poisson(a), curand_poisson(&state, a))
SUM_KERNELS(binomial, double, state.binomial(a, b), textbook_binomial(state, a, b))
