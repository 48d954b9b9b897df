//! The samplers' signatures in Triton.

use super::Family;

pub fn samplers(_families: &[Family]) -> String {
    String::new()
}
