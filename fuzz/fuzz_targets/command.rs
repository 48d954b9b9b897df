//! Any arguments of `isorand generate` are refused, or else they give values.

#![no_main]

libfuzzer_sys::fuzz_target!(|line: &str| {
    isorand_cli::rehearse(["isorand", "generate"].into_iter().chain(line.split_whitespace()));
});
