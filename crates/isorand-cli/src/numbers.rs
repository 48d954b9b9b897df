//! Numbers as people type them.

use std::num::NonZeroU64;

use anyhow::{Context, Result, anyhow, bail, ensure};

const TOO_LARGE: &str = "too large: the most is 2^64 - 1";
const NOT_A_NUMBER: &str = "expected a whole number, such as 1000, 1_000_000, 1e9, 2^20 or 0xff";

/// A whole number, read exactly: `1000`, `1_000_000`, `2.5e9`, `2^20`, `2**20` or `0xff`.
pub fn whole(text: &str) -> Result<u64> {
    magnitude(text)?.try_into().ok().context(TOO_LARGE)
}

/// The same with a sign, and up to 2^64: the bound of any range of 64-bit integers.
pub fn integer(text: &str) -> Result<i128> {
    let (sign, text) = text.trim().strip_prefix('-').map_or((1, text), |rest| (-1, rest));
    let size = magnitude(text)?;
    ensure!(size <= 1 << 64, "too large for a 64-bit integer");
    Ok(sign * size as i128)
}

fn magnitude(text: &str) -> Result<u128> {
    let text = text.trim().replace('_', "").replace("**", "^").to_ascii_lowercase();
    ensure!(!text.starts_with('-'), "must not be negative");
    let text = text.strip_prefix('+').unwrap_or(&text);
    if let Some(hex) = text.strip_prefix("0x") {
        digits(hex, 16)
    } else if let Some((base, exponent)) = text.split_once('^') {
        power(digits(base, 10)?, digits(exponent, 10)?)
    } else {
        decimal(text)
    }
}

/// A whole number of at least 1.
pub fn count(text: &str) -> Result<NonZeroU64> {
    NonZeroU64::new(whole(text)?).context("must be at least 1")
}

/// A real number: `-1.5`, `1e-3`, `1_000.5`, `inf`, or any spelling of an integer.
pub fn real(text: &str) -> Result<f64> {
    let plain = text.trim().replace('_', "").parse().ok();
    let real = plain.or_else(|| Some(integer(text).ok()? as f64));
    real.context("expected a number, such as -1.5 or 1e-3")
}

/// Real numbers with commas between them.
pub fn reals(text: &str) -> Result<Vec<f64>> {
    text.split(',').map(real).collect()
}

/// Going through `f64` would round large seeds.
fn decimal(text: &str) -> Result<u128> {
    let (mantissa, exponent) = text.split_once('e').unwrap_or((text, "0"));
    let exponent: i32 = exponent.parse().map_err(|_| anyhow!(NOT_A_NUMBER))?;
    let (integer, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let all = format!("{integer}{fraction}");
    let significant = all.trim_end_matches('0');
    if significant.is_empty() {
        return digits(&all, 10);
    }
    let value = digits(significant, 10)?;
    let zeros = i64::from(exponent) + integer.len() as i64 - significant.len() as i64;
    let Ok(zeros) = u128::try_from(zeros) else { bail!("must be a whole number") };
    value.checked_mul(power(10, zeros)?).context(TOO_LARGE)
}

fn digits(text: &str, radix: u32) -> Result<u128> {
    ensure!(!text.is_empty() && text.chars().all(|c| c.is_digit(radix)), NOT_A_NUMBER);
    u128::from_str_radix(text, radix).map_err(|_| anyhow!(TOO_LARGE))
}

fn power(base: u128, exponent: u128) -> Result<u128> {
    exponent.try_into().ok().and_then(|exponent| base.checked_pow(exponent)).context(TOO_LARGE)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ordinary_spellings_are_read_exactly() {
        for (text, value) in [
            ("0", 0),
            ("0.0e99", 0),
            ("+7", 7),
            ("1_000_000", 1_000_000),
            ("1e9", 1_000_000_000),
            ("2.5E+3", 2500),
            (".5e1", 5),
            ("1500e-2", 15),
            ("10.0", 10),
            ("2^20", 1 << 20),
            ("2**63", 1 << 63),
            ("0xFF", 255),
            ("18446744073709551615", u64::MAX),
            ("1.8446744073709551615e19", u64::MAX),
        ] {
            assert_eq!(whole(text).unwrap(), value, "{text}");
        }
    }

    #[test]
    fn integers_span_both_64_bit_types() {
        assert_eq!(integer("-2^63").unwrap(), i64::MIN.into());
        assert_eq!(integer("-9_007_199_254_740_993").unwrap(), -(1 << 53) - 1);
        assert_eq!(integer("2^64").unwrap(), 1 << 64);
        for text in ["--1", "-", "0.5", "2^65", "2^127", "inf"] {
            assert!(integer(text).is_err(), "{text}");
        }
        assert_eq!(reals("-1.5, 2^10,inf").unwrap(), [-1.5, 1024.0, f64::INFINITY]);
    }

    #[test]
    fn anything_else_is_refused_with_the_reason() {
        for (text, reason) in [
            ("", "expected"),
            (".", "expected"),
            ("e5", "expected"),
            ("ten", "expected"),
            ("1,5", "expected"),
            ("1.2.3", "expected"),
            ("-1", "negative"),
            ("1.5", "must be a whole"),
            ("1e-3", "must be a whole"),
            ("2^64", "too large"),
            ("18446744073709551616", "too large"),
            ("1e999999", "too large"),
        ] {
            assert!(whole(text).unwrap_err().to_string().contains(reason), "{text}");
        }
    }
}
