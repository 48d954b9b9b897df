// isorand for CUDA C++: random numbers inside a kernel, with the same bits as in every other
// language and on the CPU. It needs C++14, nvcc or NVRTC, and no other header.
//
// @generated@

#ifndef ISORAND_CUH
#define ISORAND_CUH

#define ISORAND_DEVICE __device__ __forceinline__
#define ISORAND_SLOTS(rng) \
    (rng).a_, (rng).b_, (rng).c_, (rng).counter_, (rng).spare_f32_, (rng).spares_, (rng).spare_f64_

namespace isorand {

// NVRTC has no <cstdint>.
using u32 = unsigned int;
using u64 = unsigned long long;
using i64 = long long;
using f32 = float;
using f64 = double;

/// A few values that stay in registers, so long as every index is known at compile time.
template <class T, int N>
struct Array {
    T values[N];

    __host__ __device__ static constexpr int size() { return N; }
    ISORAND_DEVICE T& operator[](int index) { return values[index]; }
    ISORAND_DEVICE const T& operator[](int index) const { return values[index]; }
    ISORAND_DEVICE const T* begin() const { return values; }
    ISORAND_DEVICE const T* end() const { return values + N; }
};

namespace detail {

// uint64_t is unsigned long on Linux, and that is not the type unsigned long long.
template <class T, int Bytes = sizeof(T)> struct Canonical { using type = T; };
template <> struct Canonical<unsigned long, 4> { using type = u32; };
template <> struct Canonical<unsigned long, 8> { using type = u64; };
template <> struct Canonical<long, 8> { using type = i64; };

template <class T, class... List> struct Listed { static constexpr bool value = false; };
template <class T, class... Rest> struct Listed<T, T, Rest...> { static constexpr bool value = true; };
template <class T, class First, class... Rest> struct Listed<T, First, Rest...> : Listed<T, Rest...> {};

template <bool> struct Enable {};
template <> struct Enable<true> { using type = int; };

/// Keeps an overload if T is one of the list.
template <class T, class... List>
using If = typename Enable<Listed<typename Canonical<T>::type, List...>::value>::type;

/// Keeps an overload if T is none of the list.
template <class T, class... List>
using Unless = typename Enable<!Listed<typename Canonical<T>::type, List...>::value>::type;

// The same number, but never a literal: NVVM leaves assembly in a loop if an operand is one. Only
// ptxas knows the size of a warp, and it folds this away.
ISORAND_DEVICE i64 held(i64 number) { return number ^ (warpSize - 32); }
ISORAND_DEVICE f64 held(f64 number) { return __longlong_as_double(held(__double_as_longlong(number))); }
ISORAND_DEVICE f32 held(f32 number) { return __int_as_float(__float_as_int(number) ^ (warpSize - 32)); }

// The same bits, but not even ptxas knows that, so it keeps them in a register through a loop.
ISORAND_DEVICE u32 kept(u32 bits) {
    u32 shared_bytes;
    asm("mov.u32 %0, %%dynamic_smem_size;" : "=r"(shared_bytes));
    return bits + (shared_bytes >> 31);
}

// The device functions: results first, then arguments. The assembly is not volatile, so a call
// whose results are unused vanishes, and one that does not change in a loop moves out of it.
// Where it only sets, keeps or flips flags, that is said again after it for the compiler to fold.
// An empty comment marks a statement that costs nothing, and so should not count against unrolling.

// @device_functions@

}  // namespace detail

// @addressed@

/// Draws one value after another, from 32 bytes that stay in a thread's registers.
///
/// It is trivially copyable, and in memory it is the same four u64 in every language: store it to
/// carry on in a later launch.
class Rng {
public:
    /// Leaves it unset, for arrays that are assigned later.
    Rng() = default;

    /// Give each thread its own `subsequence`. Each `position` starts an independent sequence:
    /// pass the step number, so that launches differ.
    ISORAND_DEVICE Rng(u64 seed, u64 subsequence, u64 position = 0) {
        detail::rng_new(ISORAND_SLOTS(*this), seed, subsequence, position);
    }

    /// An independent child.
    ISORAND_DEVICE Rng spawn() {
        Rng child;
        detail::rng_spawn(ISORAND_SLOTS(*this), ISORAND_SLOTS(child), ISORAND_SLOTS(*this));
        return child;
    }

    // @rng_methods@

private:
    u32 a_, b_, c_, counter_;
    f32 spare_f32_;
    u32 spares_;
    f64 spare_f64_;
};

// The classic engines. Each struct is just its state's words, so an array of states that Python or
// Rust has made passes straight in.

// @engines@

}  // namespace isorand

#undef ISORAND_SLOTS
#undef ISORAND_DEVICE

#endif  // ISORAND_CUH
