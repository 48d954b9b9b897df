//! The CUDA C++ header.

use super::Family;
use crate::exporter::DeviceFunction;

pub fn header(_functions: &[DeviceFunction], _families: &[Family]) -> String {
    String::new()
}
