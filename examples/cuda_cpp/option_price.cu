// Prices a European call by Monte Carlo, and checks the price against Black and Scholes's formula.
//
//     nvcc -I "$(python -c 'import isorand; print(isorand.get_include())')" option_price.cu

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <vector>

#include "isorand.cuh"

constexpr int PATHS = 1 << 20, STEPS = 64, BLOCK = 256;
constexpr float SPOT = 100, STRIKE = 105, RATE = 0.03f, VOLATILITY = 0.2f, YEARS = 1;

__global__ void discounted_payoffs(float* payoffs, unsigned long long seed) {
    const int path = blockIdx.x * blockDim.x + threadIdx.x;
    isorand::Rng rng(seed, path);

    const float dt = YEARS / STEPS, drift = (RATE - VOLATILITY * VOLATILITY / 2) * dt;
    float price = SPOT;
    for (int step = 0; step < STEPS; ++step) {
        price *= expf(drift + VOLATILITY * sqrtf(dt) * rng.normal());
    }
    payoffs[path] = expf(-RATE * YEARS) * fmaxf(price - STRIKE, 0);
}

double black_scholes() {
    const auto cdf = [](double z) { return std::erfc(-z / std::sqrt(2.0)) / 2; };
    const double spread = VOLATILITY * std::sqrt(YEARS);
    const double d = (std::log(SPOT / STRIKE) + RATE * YEARS) / spread + spread / 2;
    return SPOT * cdf(d) - STRIKE * std::exp(-RATE * YEARS) * cdf(d - spread);
}

void check(cudaError_t status) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(status));
    std::exit(2);
}

int main() {
    std::vector<float> payoffs(PATHS);
    float* on_gpu;
    check(cudaMalloc(&on_gpu, PATHS * sizeof(float)));
    discounted_payoffs<<<PATHS / BLOCK, BLOCK>>>(on_gpu, 42);
    check(cudaGetLastError());
    check(cudaMemcpy(payoffs.data(), on_gpu, PATHS * sizeof(float), cudaMemcpyDeviceToHost));
    check(cudaFree(on_gpu));

    double mean = 0, mean_square = 0;
    for (const double payoff : payoffs) {
        mean += payoff / PATHS;
        mean_square += payoff * payoff / PATHS;
    }
    const double error = std::sqrt((mean_square - mean * mean) / PATHS), exact = black_scholes();
    std::printf("Monte Carlo %.4f +- %.4f, Black-Scholes %.4f\n", mean, error, exact);
    return std::abs(mean - exact) < 4 * error ? 0 : 1;
}
