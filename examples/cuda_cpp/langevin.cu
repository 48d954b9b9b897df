// Runs langevin.cuh straight through, then with a restart from a file, then with the particles
// shuffled at the restart. All three must end on the same bits.
//
//     nvcc -O2 -I "$(python -c 'import isorand; print(isorand.get_include())')" langevin.cu
//     ./a.out checkpoint.bin

#include "langevin.cuh"

#include <algorithm>
#include <cstring>
#include <fstream>
#include <random>

constexpr u64 PARTICLES = 1 << 22, STEPS = 1000;

// The step's number is all that the noise needs.
struct Checkpoint {
    u64 step;
    Particles particles;
};

void save(const char* path, const Checkpoint& saved) {
    std::ofstream file(path, std::ios::binary);
    file.write(reinterpret_cast<const char*>(&saved.step), sizeof(u64));
    file.write(reinterpret_cast<const char*>(saved.particles.data()), PARTICLES * sizeof(Particle));
    if (!file.flush()) std::fprintf(stderr, "cannot write %s\n", path), std::exit(2);
}

Checkpoint load(const char* path) {
    Checkpoint saved{0, Particles(PARTICLES)};
    std::ifstream file(path, std::ios::binary);
    file.read(reinterpret_cast<char*>(&saved.step), sizeof(u64));
    file.read(reinterpret_cast<char*>(saved.particles.data()), PARTICLES * sizeof(Particle));
    if (!file) std::fprintf(stderr, "cannot read %s\n", path), std::exit(2);
    return saved;
}

// `straight` is in order of id, and `other` in any order.
bool same_bits(const char* name, const Particles& straight, const Particles& other) {
    const bool same = std::all_of(other.begin(), other.end(), [&](const Particle& particle) {
        return std::memcmp(&particle, &straight.at(particle.id), sizeof(Particle)) == 0;
    });
    std::printf("%s: %s\n", name, same ? "the same bits" : "DIFFERENT");
    return same;
}

int main(int count, char** arguments) {
    if (count != 2) return std::fprintf(stderr, "usage: %s CHECKPOINT\n", arguments[0]), 2;
    const char* path = arguments[1];
    bool right = true;

    const Particles straight = simulate(at_rest(PARTICLES), 0, STEPS);
    for (const MeanSquare& one : statistics(straight)) {
        std::printf("%s = %.4f +- %.4f, exact %g\n", one.name, one.mean(), one.error(), one.exact);
        right &= one.holds();
    }

    // Friction wipes out a difference within a few hundred steps, so a stop must come late to show.
    constexpr u64 STOP = STEPS - 10;
    save(path, {STOP, simulate(at_rest(PARTICLES), 0, STOP)});
    Checkpoint saved = load(path);
    right &= same_bits("Restarted", straight, simulate(saved.particles, saved.step, STEPS));

    std::shuffle(saved.particles.begin(), saved.particles.end(), std::mt19937(SEED));
    right &= same_bits("Reordered", straight, simulate(saved.particles, saved.step, STEPS));
    return right ? 0 : 1;
}
