//! Computes the engines' jump tables from their recurrences.

use std::fmt::Write;
use std::iter;

use anyhow::{Result, ensure};
use isorand_core::engines::mt19937::WINDOW;
use isorand_core::engines::*;
use isorand_core::gf2::{Modulus, Polynomial};
use num_bigint::BigUint;

pub const PATH: &str = "crates/isorand-core/src/engines/derived.rs";

/// The text of [`PATH`]. It depends on nothing that is in that file already.
pub fn source() -> Result<String> {
    let mut text =
        "//! Characteristic polynomials, and the jumps over 1, 2, 4, ... subsequences.\n\
        //!\n//! Generated from the recurrences by `cargo xtask ptx`: do not edit.\n\n\
        use crate::gf2::{Modulus, SparseModulus};\n"
            .to_string();
    text += &linear::<Xoroshiro128p, 4>()?;
    text += &linear::<Xorshift128, 4>()?;
    text += &linear::<Xorwow, 5>()?;

    let jump = doublings(Mrg32k3a::STEP, Mrg32k3a::compose).nth(log2::<Mrg32k3a>()).unwrap();
    writeln!(text, "\n#[rustfmt::skip]\npub const MRG32K3A_SUBSEQUENCE: [[u32; 3]; 2] =")?;
    writeln!(text, "    {jump:?};")?;

    let mut twister = Mt19937::new(1);
    let powers = lower_powers(|| twister.bits() & 1 != 0, 32 * WINDOW - 31)?;
    writeln!(text, "\n/// Times x^31, for the bits of a window's first word that no step reads.")?;
    writeln!(text, "#[rustfmt::skip]")?;
    writeln!(text, "pub const MT19937_MODULUS: SparseModulus<{WINDOW}> = SparseModulus(&[")?;
    for line in powers.chunks(12) {
        let terms: Vec<_> = line.iter().map(|power| (power + 31).to_string()).collect();
        writeln!(text, "    {},", terms.join(", "))?;
    }
    Ok(text + "]);\n")
}

fn log2<E: Engine>() -> usize {
    E::SUBSEQUENCE_LOG2.expect("only the LCG has none") as usize
}

fn doublings<J>(jump: J, compose: impl Fn(&J, &J) -> J) -> impl Iterator<Item = J> {
    iter::successors(Some(jump), move |jump| Some(compose(jump, jump)))
}

/// The tables of an engine that has `W` linear words, the last word of its state among them.
fn linear<E: ThreadEngine, const W: usize>() -> Result<String> {
    let mut engine = E::seeded(1)?;
    let next_bit = || {
        engine.bits();
        engine.to_state().as_ref().last().is_some_and(|&word| word.into() & 1 != 0)
    };
    let mut modulus = Modulus([0; W]);
    for power in lower_powers(next_bit, 32 * W)? {
        modulus.0[power / 32] |= 1 << (power % 32);
    }

    let hex = |words: [u32; W]| words.map(|word| format!("{word:#010x}")).join(", ");
    let jumps = doublings(Polynomial::monomial(1), |a, b| modulus.multiply(a, b));
    let rows: String =
        jumps.skip(log2::<E>()).take(64).map(|jump| format!("    [{}],\n", hex(jump.0))).collect();
    let (name, modulus) = (E::NAME.to_uppercase(), hex(modulus.0));
    Ok(format!(
        "\n#[rustfmt::skip]\npub const {name}_MODULUS: Modulus<{W}> =\n    Modulus([{modulus}]);\n\n\
         #[rustfmt::skip]\npub const {name}_SUBSEQUENCES: [[u32; {W}]; 64] = [\n{rows}];\n"
    ))
}

/// The powers, but for the leading one, in the least polynomial that a stream of bits obeys. This
/// is the Berlekamp-Massey algorithm.
fn lower_powers(mut next_bit: impl FnMut() -> bool, degree: usize) -> Result<Vec<usize>> {
    // Bit i of `taps` says whether the bit i steps back is in the sum that must be zero.
    let (mut taps, mut former_taps) = (BigUint::from(1u8), BigUint::from(1u8));
    let (mut history, mut length, mut since_former) = (BigUint::ZERO, 0, 1);
    for seen in 0..2 * degree {
        history <<= 1;
        history.set_bit(0, next_bit());
        if (&taps & &history).count_ones() % 2 == 1 {
            let mended = &taps ^ &former_taps << since_former;
            if 2 * length <= seen {
                (former_taps, length, since_former) = (taps, seen + 1 - length, 0);
            }
            taps = mended;
        }
        since_former += 1;
    }
    ensure!(length == degree, "a recurrence has degree {length}, not {degree}");
    Ok((0..degree).filter(|&power| taps.bit((degree - power) as u64)).collect())
}
