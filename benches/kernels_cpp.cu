// Rng beside cuRAND's device API. Each loop is a template, so both sides get the same one.

#include <curand_kernel.h>

#include "isorand.cuh"

using isorand::Rng;
using isorand::u64;
using Xorwow = curandStateXORWOW_t;
using Philox = curandStatePhilox4_32_10_t;

constexpr u64 SEED = 1;

__device__ unsigned thread_index() { return blockIdx.x * blockDim.x + threadIdx.x; }

__device__ void start(Rng& rng) { rng = Rng(SEED, thread_index()); }
__device__ void start(Philox& state) { curand_init(SEED, thread_index(), 0, &state); }
// A seed a thread spares XORWOW its slow skip to a subsequence, so that only draws are timed.
__device__ void start(Xorwow& state) { curand_init(SEED + thread_index(), 0, 0, &state); }

struct Uniform {
    __device__ static float one(Rng& rng) { return rng.uniform(); }
    template <class State> __device__ static float one(State& state) { return curand_uniform(&state); }

    __device__ static float4 four(Philox& state) { return curand_uniform4(&state); }
    template <class State> __device__ static float4 four(State& state) {
        return {one(state), one(state), one(state), one(state)};
    }
};

struct Normal {
    __device__ static float one(Rng& rng) { return rng.normal(); }
    template <class State> __device__ static float one(State& state) { return curand_normal(&state); }

    __device__ static float4 four(Philox& state) { return curand_normal4(&state); }
    __device__ static float4 four(Xorwow& state) {
        const float2 first = curand_normal2(&state), second = curand_normal2(&state);
        return {first.x, first.y, second.x, second.y};
    }
    __device__ static float4 four(Rng& rng) {
        const auto first = rng.normal_pair(), second = rng.normal_pair();
        return {first[0], first[1], second[0], second[1]};
    }
};

// One value a call, and the compiler unrolls as it sees fit: the way most kernels are written.
template <class Draw, class State>
__device__ void sum_plainly(float* sums, int draws) {
    State state;
    start(state);
    float sum = 0;
    for (int n = 0; n < draws; ++n) sum += Draw::one(state);
    sums[thread_index()] = sum;
}

// The same, unrolled.
template <class Draw, class State>
__device__ void sum_singly(float* sums, int draws) {
    State state;
    start(state);
    float sum = 0;
#pragma unroll 16
    for (int n = 0; n < draws; ++n) sum += Draw::one(state);
    sums[thread_index()] = sum;
}

// The widest call that each generator has.
template <class Draw, class State>
__device__ void sum_widely(float* sums, int draws) {
    State state;
    start(state);
    float sum = 0;
#pragma unroll 4
    for (int n = 0; n < draws / 4; ++n) {
        const float4 values = Draw::four(state);
        sum = sum + values.x + values.y + values.z + values.w;
    }
    sums[thread_index()] = sum;
}

#define SUM_KERNEL(loop, Draw, State)                                            \
    extern "C" __global__ void loop##_##Draw##_##State(float* sums, int draws) { \
        sum_##loop<Draw, State>(sums, draws);                                    \
    }
#define SUM_KERNELS(Draw, State)     \
    SUM_KERNEL(plainly, Draw, State) \
    SUM_KERNEL(singly, Draw, State)  \
    SUM_KERNEL(widely, Draw, State)

SUM_KERNELS(Uniform, Rng)
SUM_KERNELS(Uniform, Xorwow)
SUM_KERNELS(Uniform, Philox)
SUM_KERNELS(Normal, Rng)
SUM_KERNELS(Normal, Xorwow)
SUM_KERNELS(Normal, Philox)

// kernels_cpp.py allocates this much for a state of either kind.
static_assert(sizeof(Xorwow) <= 64 && sizeof(Philox) <= 64, "a state has grown");

// The classic engines beside cuRAND's: setting up a state a thread, and drawing from it.
#define ENGINE_KERNELS(name, State, make, uniform, normal)                    \
    extern "C" __global__ void init_##name(State* states) {                   \
        State state;                                                          \
        make;                                                                 \
        states[thread_index()] = state;                                       \
    }                                                                         \
    ENGINE_SUM(uniform_##name, State, uniform)                                \
    ENGINE_SUM(normal_##name, State, normal)
#define ENGINE_SUM(name, State, draw)                                         \
    extern "C" __global__ void name(State* states, float* sums, int draws) {  \
        State state = states[thread_index()];                                 \
        float sum = 0;                                                        \
        for (int n = 0; n < draws / 2; ++n) draw;                             \
        sums[thread_index()] = sum;                                           \
    }
#define BOTH_ENGINES(name, Ours, Theirs)                                                      \
    ENGINE_KERNELS(name, isorand::Ours, state = isorand::Ours(SEED, thread_index()),          \
        sum += state.uniform() + state.uniform(), for (float z : state.normal_pair()) sum += z) \
    ENGINE_KERNELS(curand_##name, Theirs, curand_init(SEED, thread_index(), 0, &state),       \
        sum += curand_uniform(&state) + curand_uniform(&state),                               \
        { const float2 z = curand_normal2(&state); sum = sum + z.x + z.y; })

BOTH_ENGINES(xorwow, Xorwow, Xorwow)
BOTH_ENGINES(mrg32k3a, Mrg32k3a, curandStateMRG32k3a_t)
BOTH_ENGINES(philox, Philox, Philox)
