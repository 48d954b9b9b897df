//! The types that values can have.

use std::fmt;
use std::str::FromStr;

use cudarc::driver::DeviceRepr;
use half::{bf16, f16};
use isorand_core::distributions::Sentinel;
use isorand_core::operand::Encoding;

use crate::{Error, Result};

/// A type that fills produce.
pub trait Element:
    bytemuck::NoUninit + bytemuck::Zeroable + Sentinel + DeviceRepr + Send + Sync + fmt::Debug
{
    /// The same type, as a value.
    const DTYPE: Dtype;
}

macro_rules! dtypes {
    ($($variant:ident: $element:ident, $encoding:ident, $numpy:literal $(| $alias:literal)*;)*) => {
        /// The type of a fill's values, for callers that pick it at run time.
        ///
        /// It parses from Rust's name or NumPy's, in either case: `f32`, `F32`, `float32`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[allow(missing_docs)]
        pub enum Dtype {
            $($variant,)*
        }

        impl Dtype {
            /// Every one.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// Bytes in a value.
            pub fn size(self) -> usize {
                match self {
                    $(Self::$variant => size_of::<$element>(),)*
                }
            }

            #[doc(hidden)]
            pub fn encoding(self) -> Encoding {
                match self {
                    $(Self::$variant => Encoding::$encoding,)*
                }
            }

            /// What NumPy calls it.
            pub fn numpy_name(self) -> &'static str {
                self.names()[1]
            }

            fn names(self) -> &'static [&'static str] {
                match self {
                    $(Self::$variant => &[stringify!($element), $numpy $(, $alias)*],)*
                }
            }
        }

        $(impl Element for $element {
            const DTYPE: Dtype = Dtype::$variant;
        })*
    };
}

dtypes! {
    Bool: bool, Unsigned, "bool";
    U8: u8, Unsigned, "uint8";
    U16: u16, Unsigned, "uint16";
    U32: u32, Unsigned, "uint32";
    U64: u64, Unsigned, "uint64";
    I8: i8, Signed, "int8";
    I16: i16, Signed, "int16";
    I32: i32, Signed, "int32";
    I64: i64, Signed, "int64";
    F16: f16, Float, "float16" | "half";
    Bf16: bf16, Brain, "bfloat16";
    F32: f32, Float, "float32" | "single";
    F64: f64, Float, "float64" | "double";
}

impl fmt::Display for Dtype {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.names()[0])
    }
}

impl FromStr for Dtype {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let matches = |dtype: &&Self| dtype.names().iter().any(|n| n.eq_ignore_ascii_case(text));
        let found = Self::ALL.iter().find(matches);
        found.copied().ok_or_else(|| Error::unknown("dtype", text, Self::ALL))
    }
}
