//! What the states behind `Generator`, `Sequence` and `Sobol` share.

/// Adds a position, a device and a saved form to the Python methods of a class that holds
/// `Mutex<($inner, DeviceName)>`. PyO3 takes all of a class's methods in one block.
///
/// The device is opened on use, so that a pickle loads on a machine without it.
macro_rules! positioned {
    ($inner:ty, impl $class:ident { $($methods:tt)* }) => {
        impl $class {
            fn of(inner: $inner, device: DeviceName) -> Self {
                Self(Mutex::new((inner, device)))
            }

            /// Never held across a release of the GIL, so neither a fork nor another thread waits
            /// on it.
            fn state(&self) -> std::sync::MutexGuard<'_, ($inner, DeviceName)> {
                self.0.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
            }
        }

        #[pymethods]
        impl $class {
            #[staticmethod]
            fn load(saved: &str, device: &str) -> PyResult<Self> {
                let inner = serde_json::from_str(saved)
                    .map_err(|error| pyo3::exceptions::PyValueError::new_err(error.to_string()))?;
                Ok(Self::of(inner, device.parse().or_raise()?))
            }

            fn save(&self) -> String {
                serde_json::to_string(&self.state().0).expect("it is names and integers")
            }

            #[getter]
            fn position(&self) -> u128 {
                self.state().0.position()
            }

            #[setter]
            fn set_position(&self, position: u128) -> PyResult<()> {
                self.state().0.set_position(position).or_raise()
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
                self.state().0.advance(count).or_raise()
            }

            $($methods)*
        }
    };
}
pub(crate) use positioned;
