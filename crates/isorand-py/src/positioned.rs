//! What the states behind `Generator`, `Sequence` and `Sobol` share.

use isorand::{Result, Sequence, Sobol};

/// What a source holds: something with a position, which may have to be fetched from a GPU.
pub trait Held: From<Self::Plain> {
    type Plain;

    /// Gives `work` the plain form as it is now, and keeps the position that it leaves.
    fn with<R>(&mut self, work: impl FnOnce(&mut Self::Plain) -> Result<R>) -> Result<R>;
}

macro_rules! always_on_the_host {
    ($($type:ty),*) => {$(
        impl Held for $type {
            type Plain = Self;

            fn with<R>(&mut self, work: impl FnOnce(&mut Self) -> Result<R>) -> Result<R> {
                work(self)
            }
        }
    )*};
}

always_on_the_host!(Sequence, Sobol);

/// Adds a position, a device and a saved form to a class that holds `Mutex<($inner, DeviceName)>`.
///
/// The device is opened on use, so that a pickle loads on a machine without it.
macro_rules! positioned {
    ($class:ident, $inner:ty) => {
        use $crate::positioned::Held;

        impl $class {
            pub fn of(plain: <$inner as Held>::Plain, device: DeviceName) -> Self {
                Self(Mutex::new((plain.into(), device)))
            }

            /// Never held across a release of the GIL, so neither a fork nor another thread waits
            /// on it.
            fn state(&self) -> std::sync::MutexGuard<'_, ($inner, DeviceName)> {
                self.0.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
            }

            /// Moves on by `count`, and gives `make` a copy from before that. If `make` fails, it
            /// moves back, unless another thread has drawn since.
            fn claim<R>(
                &self,
                count: u128,
                make: impl FnOnce(<$inner as Held>::Plain) -> PyResult<R>,
            ) -> PyResult<R> {
                let copy = self.state().0.with(|plain| {
                    let copy = plain.clone();
                    plain.advance(count).map(|()| copy)
                });
                let copy = copy.or_raise()?;
                let start = copy.position();
                // If a GPU has failed, the first error says more.
                make(copy).inspect_err(|_| {
                    _ = self.state().0.with(|plain| match plain.position() == start + count {
                        true => plain.set_position(start),
                        false => Ok(()),
                    });
                })
            }
        }

        #[pymethods]
        impl $class {
            fn save(&self) -> PyResult<$crate::checkpoint::Saved> {
                self.state()
                    .0
                    .with(|plain| Ok($crate::checkpoint::Saved(plain.clone().into())))
                    .or_raise()
            }

            #[getter]
            fn position(&self) -> PyResult<u128> {
                self.state().0.with(|plain| Ok(plain.position())).or_raise()
            }

            #[setter]
            fn set_position(&self, position: u128) -> PyResult<()> {
                self.state().0.with(|plain| plain.set_position(position)).or_raise()
            }

            #[getter]
            fn device(&self) -> String {
                self.state().1.to_string()
            }

            #[setter]
            fn set_device(&self, py: Python, name: &str) -> PyResult<()> {
                self.state().1 = $crate::devices::usable(py, name)?;
                Ok(())
            }

            fn advance(&self, count: u128) -> PyResult<()> {
                self.state().0.with(|plain| plain.advance(count)).or_raise()
            }
        }
    };
}
pub(crate) use positioned;
