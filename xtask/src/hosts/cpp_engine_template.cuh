struct @Type@ {
    @word@ @state@;

    /// Leaves it unset, for arrays that are assigned later.
    @Type@() = default;

@with     /// The state `offset` words into a subsequence. An array of states is made far faster in
@with     /// Python or Rust.
@with     ISORAND_DEVICE explicit @Type@(u64 seed, u64 subsequence = 0, u64 offset = 0) {
@with         detail::@name@_new(@state@, seed);
@with         detail::@name@_skip_subsequences(@state@, @state@, subsequence);
@with         if (offset != 0) advance(offset);
@with     }
@with 
@with     /// Moves to the same place in the next subsequence.
@with     ISORAND_DEVICE void jump() { detail::@name@_jump(@state@, @state@); }
@without     /// The state `offset` words on from a seed of 32 bits. The period is only 2^31: give each
@without     /// thread an offset that leaves room for the draws of the one before.
@without     template <class Seed>
@without     ISORAND_DEVICE explicit @Type@(Seed seed, u64 offset = 0) {
@without         static_assert(sizeof(Seed) <= 4, "isorand: a seed of @name@ has at most 32 bits");
@without         detail::@name@_new(@state@, u32(seed));
@without         advance(offset);
@without     }

    /// Skips `steps` words, in O(log steps).
    ISORAND_DEVICE void advance(u64 steps) { detail::@name@_advance(@state@, @state@, steps); }

    /// The next raw word.
    ISORAND_DEVICE @word@ bits() {
        @word@ value;
        detail::@name@_bits(@state@, value, @state@);
        return value;
    }

    /// An integer in [low, high), with no bias; -2^63 if that range is empty.
    ISORAND_DEVICE i64 integers(i64 low, i64 high) {
        i64 value;
        detail::@name@_integers(@state@, value, @state@, low, high);
        return value;
    }

    // @draws@
};
