//! Raw random words.

use super::Distribution;
use super::parameters::without_parameters;
use crate::Tag;
use crate::engines::serial::AnySerial;

/// Every bit pattern of a `u8`, a `u32` or a `u64`, equally likely.
///
/// The `u32` form is the standard Philox4x32-10 stream, word for word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bits;

macro_rules! words {
    ($($word:ty: $tag:ident, $serial:expr;)*) => {$(
        impl Distribution<$word> for Bits {
            type Noise = $word;
            const TAG: Tag = Tag::$tag;
            const IS_LIGHT: bool = size_of::<$word>() > 1;

            #[inline(always)]
            fn attempt(&self, _: bool, word: $word) -> ($word, bool) {
                (word, true)
            }

            fn serial(&self) -> Option<AnySerial> {
                $serial
            }
        }
    )*};
}

words! {
    u8: BITS_U8, None;
    u32: BITS_U32, Some(AnySerial::BitsU32);
    u64: BITS_U64, Some(AnySerial::BitsU64);
}

without_parameters!(Bits, "bits", "Raw random words");
