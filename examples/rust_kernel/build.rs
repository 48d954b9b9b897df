//! Compiles the `kernel` crate to PTX, for `main.rs` to embed.

use std::env;
use std::process::Command;

fn main() {
    let folder = env::var("OUT_DIR").expect("cargo sets OUT_DIR");
    let status = Command::new(env!("CARGO"))
        .args(["rustc", "--release", "--package", "kernel", "--crate-type", "cdylib"])
        .args(["--target", "nvptx64-nvidia-cuda", "-Zbuild-std=core", "--target-dir", &folder])
        // Kernels need unstable features, and this lets a stable compiler use them.
        .env("RUSTC_BOOTSTRAP", "1")
        .env("CARGO_ENCODED_RUSTFLAGS", "-Ctarget-cpu=sm_75")
        .status()
        .expect("cargo starts");
    assert!(status.success(), "the kernel did not build: see rust-toolchain.toml for its needs");

    println!("cargo::rustc-env=KERNEL_PTX={folder}/nvptx64-nvidia-cuda/release/kernel.ptx");
    println!("cargo::rerun-if-changed=kernel");
    println!("cargo::rerun-if-changed=../../crates/isorand-core");
}
