//! sfc32, the engine inside [`Rng`](crate::Rng).

/// Doty-Humphrey's "small fast counting" generator, from the PractRand suite.
///
/// It has no multiplication of two variables and no 64-bit operation, which makes it the cheapest
/// good engine on a GPU. It is a random invertible map: the counter guarantees a period of at least
/// 2^32 from any state, and the expected period is 2^127. It cannot jump ahead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Sfc32 {
    a: u32,
    b: u32,
    c: u32,
    counter: u32,
}

impl Sfc32 {
    /// The engine with this state. The words must be random already, since there is no warm-up.
    #[inline(always)]
    pub fn from_words([a, b, c, counter]: [u32; 4]) -> Self {
        Self { a, b, c, counter }
    }

    /// The state.
    #[inline(always)]
    pub fn to_words(self) -> [u32; 4] {
        [self.a, self.b, self.c, self.counter]
    }

    /// The next word.
    #[inline(always)]
    pub fn bits(&mut self) -> u32 {
        let Self { a, b, c, counter } = *self;
        let output = a.wrapping_add(b).wrapping_add(counter);
        *self = Self {
            a: b ^ b >> 9,
            b: c.wrapping_add(c << 3),
            c: c.rotate_left(21).wrapping_add(output),
            counter: counter.wrapping_add(1),
        };
        output
    }
}
