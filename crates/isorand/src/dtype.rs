//! The types that values can have.

use std::fmt;
use std::str::FromStr;

use cudarc::driver::DeviceRepr;

use crate::{Error, Result};

/// A type that fills produce.
pub trait Element: bytemuck::Pod + DeviceRepr + Send + Sync + fmt::Debug {
    /// The same type, as a value.
    const DTYPE: Dtype;
}

macro_rules! dtypes {
    ($($variant:ident: $element:ident, $numpy:literal $(| $alias:literal)*;)*) => {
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
    U32: u32, "uint32";
    U64: u64, "uint64";
    F32: f32, "float32" | "single";
    F64: f64, "float64" | "double";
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
