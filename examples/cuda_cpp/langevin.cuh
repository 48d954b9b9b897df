// Langevin dynamics of harmonic oscillators by the BAOAB scheme, with m = k = kT = friction = 1.

#pragma once

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <vector>

#include "isorand.cuh"

using isorand::u64;

constexpr u64 SEED = 2027;
constexpr float DT = 0.5f;
constexpr unsigned BLOCK = 256;

// Two 16-byte words, each of which is loaded and stored whole.
struct alignas(16) Particle {
    float x[3];
    unsigned id;
    float v[3];
    unsigned padding;
};
using Particles = std::vector<Particle>;

// A kick depends on the particle's id and the step, and not on its place in memory or on any
// earlier draw. So there is no generator to set up, to save or to reorder.
struct Kicks {
    __device__ float3 operator()(u64 id, u64 step) const {
        const auto normals = isorand::normal_block(SEED, id, step);
        return {normals[0], normals[1], normals[2]};
    }
};

template <class Noise>
__global__ void baoab(Particle* particles, u64 step, Noise noise) {
    const unsigned slot = blockIdx.x * blockDim.x + threadIdx.x;
    Particle particle = particles[slot];
    const float3 kick = noise(particle.id, step);
    const float kicks[] = {kick.x, kick.y, kick.z}, kept = expf(-DT);
    for (int axis = 0; axis < 3; ++axis) {
        float &x = particle.x[axis], &v = particle.v[axis];
        v -= DT / 2 * x;
        x += DT / 2 * v;
        v = kept * v + sqrtf(1 - kept * kept) * kicks[axis];
        x += DT / 2 * v;
        v -= DT / 2 * x;
    }
    particles[slot] = particle;
}

inline void check(cudaError_t status) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(status));
    std::exit(2);
}

// The count is a multiple of BLOCK.
inline Particles at_rest(size_t count) {
    Particles particles(count);
    for (size_t n = 0; n < count; ++n) particles[n].id = n;
    return particles;
}

// Takes the steps in [first, end).
template <class Noise = Kicks>
Particles simulate(Particles particles, u64 first, u64 end, Noise noise = {}) {
    const size_t bytes = particles.size() * sizeof(Particle);
    Particle* on_gpu;
    check(cudaMalloc(&on_gpu, bytes));
    check(cudaMemcpy(on_gpu, particles.data(), bytes, cudaMemcpyHostToDevice));
    for (u64 step = first; step < end; ++step) {
        baoab<<<particles.size() / BLOCK, BLOCK>>>(on_gpu, step, noise);
    }
    check(cudaGetLastError());
    check(cudaMemcpy(particles.data(), on_gpu, bytes, cudaMemcpyDeviceToHost));
    check(cudaFree(on_gpu));
    return particles;
}

// The mean square of independent normals, beside their variance.
struct MeanSquare {
    const char* name;
    double exact, sum = 0, count = 0;

    void add(double value) { sum += value * value, ++count; }
    double mean() const { return sum / count; }
    double error() const { return exact * std::sqrt(2 / count); }
    bool holds() const { return std::abs(mean() - exact) < 4.5 * error(); }
};

// The last is over groups of N neighbours, and exceeds 1 if they share any noise.
inline std::vector<MeanSquare> statistics(const Particles& particles) {
    constexpr size_t N = BLOCK;
    MeanSquare x{"<x^2>", 1}, v{"<v^2>", 1 - DT * DT / 4}, centre{"N Var(mean x)", 1};
    for (size_t first = 0; first < particles.size(); first += N) {
        for (int axis = 0; axis < 3; ++axis) {
            double sum = 0;
            for (size_t n = first; n < first + N; ++n) {
                x.add(particles[n].x[axis]);
                v.add(particles[n].v[axis]);
                sum += particles[n].x[axis];
            }
            centre.add(sum / std::sqrt(N));
        }
    }
    return {x, v, centre};
}
