//! MRG32k3a, as cuRAND has it.

use super::derived::MRG32K3A_SUBSEQUENCE;
use super::state_error::{ensure_nonzero, read_state};
use super::{Engine, StateError, ThreadEngine, join, split};
use crate::math::{mul_wide, truncate_u32};
use crate::unrolled;

/// L'Ecuyer's customary start. It also stands in for a component that a seed would leave all zero.
const CUSTOMARY: [u32; 3] = [12_345; 3];

const FIRST: Component =
    Component { modulus: 4_294_967_087, tap: 1, plus: 1_403_580, minus: 810_728 };
const SECOND: Component =
    Component { modulus: 4_294_944_443, tap: 2, plus: 527_612, minus: 1_370_589 };

/// x\[n + 3\] = (`plus` x\[n + `tap`\] - `minus` x\[n\]) mod `modulus`.
#[derive(Clone, Copy)]
struct Component {
    modulus: u32,
    tap: usize,
    plus: u32,
    minus: u32,
}

impl Component {
    /// 2^32 mod the modulus.
    #[inline(always)]
    fn excess(self) -> u32 {
        self.modulus.wrapping_neg()
    }

    /// A smaller number with the same remainder.
    #[inline(always)]
    fn fold(self, number: u64) -> u64 {
        let [low, high] = split(number);
        u64::from(high) * u64::from(self.excess()) + u64::from(low)
    }

    /// The remainder of a number whose high half times the excess is below 2^31.
    #[inline(always)]
    fn finish(self, number: u64) -> u32 {
        let [low, high] = split(number);
        // One more excess makes the sum carry just when a modulus must come off, and takes it off.
        let (sum, carried) = low.overflowing_add(high * self.excess() + self.excess());
        if carried { sum } else { sum - self.excess() }
    }

    #[inline(always)]
    fn mul_add(self, a: u32, b: u32, addend: u32) -> u32 {
        let (high, low) = mul_wide(a, b);
        self.finish(self.fold(join(low, high) + u64::from(addend)))
    }

    #[inline(always)]
    fn step(self, x: [u32; 3]) -> [u32; 3] {
        let sum = u64::from(self.plus) * u64::from(x[self.tap])
            + u64::from(self.minus) * u64::from(self.modulus.wrapping_sub(x[0]));
        let is_small = u64::from(self.plus + self.minus) * u64::from(self.excess()) < 1 << 31;
        [x[1], x[2], self.finish(if is_small { sum } else { self.fold(sum) })]
    }

    /// The sum of `term`, `next(term)` and `next(next(term))`, each times its coefficient.
    #[inline(always)]
    fn combine(
        self,
        coefficients: [u32; 3],
        mut term: [u32; 3],
        next: fn(Self, [u32; 3]) -> [u32; 3],
    ) -> [u32; 3] {
        let mut sum = [0; 3];
        unrolled::<3>(
            #[inline(always)]
            |power| {
                for word in 0..3 {
                    sum[word] = self.mul_add(coefficients[power], term[word], sum[word]);
                }
                term = next(self, term);
            },
        );
        sum
    }

    /// A polynomial times x, modulo the characteristic one.
    #[inline(always)]
    fn times_x(self, [c0, c1, c2]: [u32; 3]) -> [u32; 3] {
        let mut product = [self.mul_add(c2, self.modulus - self.minus, 0), c0, c1];
        product[self.tap] = self.mul_add(c2, self.plus, product[self.tap]);
        product
    }

    #[inline(always)]
    fn seeded(self, a: u32, b: u32) -> [u32; 3] {
        let (a, b) = (self.mul_add(a, 12_345, 0), self.mul_add(b, 12_345, 0));
        if a | b == 0 { CUSTOMARY } else { [a, b, a] }
    }
}

/// MRG32k3a:[^1] the difference of two recurrences of three words each; period about 2^191.
///
/// The seeding, the subsequences and the raw words are cuRAND's. A state is the first
/// recurrence's words and then the second's, oldest first.
///
/// [^1]: L'Ecuyer, "Good parameters and implementations for combined multiple recursive random
/// number generators", 1999.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Mrg32k3a {
    first: [u32; 3],
    second: [u32; 3],
}

impl Mrg32k3a {
    /// The state that `curand_init(seed, subsequence, offset, &state)` makes, unless that has a
    /// recurrence stuck at zero.
    #[inline(always)]
    pub fn new(seed: u64, subsequence: u64, offset: u64) -> Self {
        let mut engine = Self::from_seed_bits(seed);
        engine.skip_subsequences(subsequence);
        engine.advance(offset);
        engine
    }
}

impl Engine for Mrg32k3a {
    type Word = u32;
    /// For each recurrence, x^steps modulo its characteristic polynomial.
    type Jump = [[u32; 3]; 2];
    const NAME: &str = "mrg32k3a";
    const SUBSEQUENCE_LOG2: Option<u32> = Some(76);
    const STAY: Self::Jump = [[1, 0, 0]; 2];
    const STEP: Self::Jump = [[0, 1, 0]; 2];
    const RADIX: u64 = FIRST.modulus as u64;

    #[inline(always)]
    fn from_seed_bits(seed: u64) -> Self {
        let [a, b] = if seed == 0 { [1, 1] } else { split(seed ^ 0xaaaa_aaaa_5555_5555) };
        Self { first: FIRST.seeded(a, b), second: SECOND.seeded(b, a) }
    }

    fn from_state(state: &[u64]) -> Result<Self, StateError> {
        let most = |index: usize| u64::from([FIRST, SECOND][index / 3].modulus) - 1;
        let engine = Self::with_state(read_state::<Self, 6>(state, most)?);
        ensure_nonzero::<Self>(&engine.first, "the first three words")?;
        ensure_nonzero::<Self>(&engine.second, "the last three words").map(|()| engine)
    }

    #[inline(always)]
    fn digit(&mut self) -> u32 {
        *self = Self { first: FIRST.step(self.first), second: SECOND.step(self.second) };
        let (first, second) = (self.first[2], self.second[2]);
        let less_one = first.wrapping_sub(second).wrapping_sub(1);
        if first > second { less_one } else { less_one.wrapping_add(FIRST.modulus) }
    }

    /// cuRAND stretches L'Ecuyer's 1 to m over 32 bits, and on a GPU the greatest saturates.
    #[inline(always)]
    fn bits(&mut self) -> u32 {
        truncate_u32(f64::from(self.digit() + 1) * 1.000_000_048_662)
    }

    #[inline(always)]
    fn compose(a: &Self::Jump, b: &Self::Jump) -> Self::Jump {
        let next = Component::times_x;
        [FIRST.combine(a[0], b[0], next), SECOND.combine(a[1], b[1], next)]
    }

    #[inline(always)]
    fn jump_by(&mut self, jump: &Self::Jump) {
        self.first = FIRST.combine(jump[0], self.first, Component::step);
        self.second = SECOND.combine(jump[1], self.second, Component::step);
    }

    #[inline(always)]
    fn subsequence_jump() -> Option<Self::Jump> {
        Some(MRG32K3A_SUBSEQUENCE)
    }
}

impl ThreadEngine for Mrg32k3a {
    type State = [u32; 6];
    const FIELDS: &[&str] = &["s10", "s11", "s12", "s20", "s21", "s22"];

    #[inline(always)]
    fn to_state(self) -> [u32; 6] {
        let ([a, b, c], [d, e, f]) = (self.first, self.second);
        [a, b, c, d, e, f]
    }

    #[inline(always)]
    fn with_state([a, b, c, d, e, f]: [u32; 6]) -> Self {
        Self { first: [a, b, c], second: [d, e, f] }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn remainders_are_exact_at_the_edges() {
        for component in [FIRST, SECOND] {
            let m = component.modulus;
            let edges = [0, 1, 2, component.excess(), m / 2, m / 2 + 1, m - 2, m - 1];
            for (a, b) in edges.iter().flat_map(|&a| edges.map(|b| (a, b))) {
                for c in edges {
                    let exact = (u64::from(a) * u64::from(b) + u64::from(c)) % u64::from(m);
                    assert_eq!(u64::from(component.mul_add(a, b, c)), exact);
                }
                let exact = i64::from(component.plus) * i64::from(b)
                    - i64::from(component.minus) * i64::from(a);
                assert_eq!(i64::from(component.step([a, b, b])[2]), exact.rem_euclid(m.into()));
            }
        }
    }

    #[test]
    fn no_seed_leaves_a_recurrence_at_zero() {
        let multiples = [0, FIRST.modulus, SECOND.modulus];
        for (a, b) in multiples.iter().flat_map(|&a| multiples.map(|b| (a, b))) {
            let engine = Mrg32k3a::new(join(a, b) ^ 0xaaaa_aaaa_5555_5555, 0, 0);
            assert!(engine.first != [0; 3] && engine.second != [0; 3]);
        }
    }
}
