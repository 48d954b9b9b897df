//! Ties each distribution to its compiled kernels.

use isorand_core::Distribution;
use isorand_core::distributions::*;

use crate::Element;
use crate::cuda::{FillKernels, kernel};

/// A distribution that every device can draw `T` from.
pub trait Sampler<T: Element>: Distribution<T> + Send + Sync {
    #[doc(hidden)]
    fn kernels() -> &'static FillKernels;
}

macro_rules! samplers {
    ($($name:ident: $distribution:ty => $value:ty,)*) => {$(
        impl Sampler<$value> for $distribution {
            fn kernels() -> &'static FillKernels {
                static KERNELS: FillKernels = FillKernels {
                    contiguous: kernel!(concat!("fill_", stringify!($name))),
                    strided: kernel!(concat!("strided_", stringify!($name))),
                };
                &KERNELS
            }
        }
    )*};
}

isorand_core::for_each_sampler!(samplers);
