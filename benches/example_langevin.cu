// examples/cuda_cpp/langevin.cuh on its own noise and on cuRAND's, as a library for Python to time.

#include <curand_kernel.h>

#include "../examples/cuda_cpp/langevin.cuh"

using Xorwow = curandStateXORWOW_t;
using Philox = curandStatePhilox4_32_10_t;

__device__ float3 three_normals(Philox& state) {
    const float4 normals = curand_normal4(&state);
    return {normals.x, normals.y, normals.z};
}

__device__ float3 three_normals(Xorwow& state) {
    const float2 first = curand_normal2(&state), second = curand_normal2(&state);
    return {first.x, first.y, second.x};
}

__device__ void start(Philox& state, u64 id) { curand_init(SEED, id, 0, &state); }
// A seed a particle spares XORWOW its slow skip to a subsequence. The seeds are spread, since
// neighbouring ones give related numbers.
__device__ void start(Xorwow& state, u64 id) { curand_init(SEED + id * 0x9e3779b97f4a7c15, 0, 0, &state); }

template <class State>
__global__ void start_all(State* states) {
    const unsigned id = blockIdx.x * blockDim.x + threadIdx.x;
    State state;
    start(state, id);
    states[id] = state;
}

struct Ours : Kicks {
    explicit Ours(size_t) {}
    void free() {}
};

struct Anew {
    explicit Anew(size_t) {}
    void free() {}

    __device__ float3 operator()(u64 id, u64 step) const {
        Philox state;
        curand_init(SEED, id, 4 * step, &state);
        return three_normals(state);
    }
};

// Drawing in place moves only the words that change; a copy moves the state in wider accesses.
template <class State, bool IN_PLACE>
struct Stored {
    State* states;

    explicit Stored(size_t count) {
        check(cudaMalloc(&states, count * sizeof(State)));
        start_all<<<count / BLOCK, BLOCK>>>(states);
    }
    void free() { check(cudaFree(states)); }

    __device__ float3 operator()(u64 id, u64) const {
        if (IN_PLACE) return three_normals(states[id]);
        State state = states[id];
        const float3 kick = three_normals(state);
        states[id] = state;
        return kick;
    }
};

// Whether the statistics hold.
template <class Noise>
bool end_to_end(size_t count, u64 steps) {
    Noise noise(count);
    const Particles particles = simulate(at_rest(count), 0, steps, noise);
    noise.free();
    bool right = true;
    for (const MeanSquare& one : statistics(particles)) right &= one.holds();
    return right;
}

// The noise is set up at the first call, for that count, and kept until `release`.
template <class Noise>
static void step(Particle* particles, size_t count, bool release) {
    static Noise* noise;
    static u64 number;
    if (!noise) noise = new Noise(count);
    baoab<<<count / BLOCK, BLOCK>>>(particles, number++, *noise);
    check(cudaGetLastError());
    if (release) noise->free(), delete noise, noise = nullptr;
}

#define EXPORT(name, ...)                                                           \
    extern "C" bool end_to_end_##name(size_t count, u64 steps) {                    \
        return end_to_end<__VA_ARGS__>(count, steps);                               \
    }                                                                               \
    extern "C" void step_##name(Particle* particles, size_t count, bool release) {  \
        step<__VA_ARGS__>(particles, count, release);                               \
    }

EXPORT(isorand, Ours)
EXPORT(anew, Anew)
EXPORT(xorwow, Stored<Xorwow, false>)
EXPORT(xorwow_in_place, Stored<Xorwow, true>)
EXPORT(philox, Stored<Philox, false>)
EXPORT(philox_in_place, Stored<Philox, true>)
