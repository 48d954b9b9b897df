//! The known answers of [`Rng`](crate::Rng), through the functions that other languages call.

use isorand_core::exports::MAX_SLOTS;
use serde::Deserialize;
use serde_json::Number;

use super::{Failure, given, same};
use crate::device_function;

/// Slots in an `Rng`.
const STATE: usize = 7;

/// The results of making `calls` in turn, `rounds` times over. A child is shown by its first word.
#[derive(Deserialize)]
pub struct RngCase {
    seed: u64,
    subsequence: u64,
    position: u64,
    calls: Vec<Call>,
    rounds: usize,
    values: Vec<u64>,
}

#[derive(Deserialize)]
struct Call {
    method: String,
    dtype: String,
    parameters: Vec<Number>,
}

fn run(name: &str, inputs: &[u64]) -> [u64; MAX_SLOTS] {
    let mut slots = [0; MAX_SLOTS];
    slots[..inputs.len()].copy_from_slice(inputs);
    device_function(name).expect("the tests run this file")(&mut slots);
    slots
}

impl RngCase {
    pub fn check(self) -> Result<(), Failure> {
        let mut slots = run("rng_new", &[self.seed, self.subsequence, self.position]);
        let mut values = Vec::new();
        for Call { method, dtype, parameters } in (0..self.rounds).flat_map(|_| &self.calls) {
            let bits = |number: &Number| match (method.as_str(), dtype.as_str()) {
                ("integers", _) => given(number).whole as u64,
                (_, "f32") => (given(number).real as f32).to_bits().into(),
                _ => given(number).real.to_bits(),
            };
            let state = slots[..STATE].iter().copied();
            let inputs: Vec<_> = state.chain(parameters.iter().map(bits)).collect();
            slots = match method.as_str() {
                "spawn" => run(&format!("rng_{method}"), &inputs),
                _ => run(&format!("rng_{method}_{dtype}"), &inputs),
            };
            match method.as_str() {
                "spawn" => values.push(run("rng_bits_u32", &slots[STATE..])[STATE]),
                "normal_pair" => values.extend(&slots[STATE..STATE + 2]),
                _ => values.push(slots[STATE]),
            }
        }
        same(values, self.values)
    }
}
