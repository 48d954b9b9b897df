//! TestU01, loaded at run time so that nothing else needs it installed.

use std::ffi::{CStr, c_char, c_int, c_void};

use anyhow::{Context, Result};
use clap::ValueEnum;
use libloading::Library;

use crate::source::Words;

#[derive(Clone, Copy, Debug, ValueEnum)]
#[value(rename_all = "lower")]
#[allow(clippy::enum_variant_names)]
pub enum Battery {
    SmallCrush,
    Crush,
    BigCrush,
}

impl Battery {
    pub fn tests(self) -> usize {
        match self {
            Self::SmallCrush => 10,
            Self::Crush => 96,
            Self::BigCrush => 106,
        }
    }
}

// TestU01's callback takes no argument. Only the thread that is in `run` touches these.
static mut REFILL: Option<Words> = None;
static mut WORDS: Vec<u32> = Vec::new();
static mut USED: usize = 0;

#[allow(static_mut_refs)]
extern "C" fn next_word() -> u32 {
    // SAFETY: see above.
    unsafe {
        if USED >= WORDS.len() {
            refill();
        }
        USED += 1;
        WORDS[USED - 1]
    }
}

#[cold]
#[allow(static_mut_refs)]
fn refill() {
    // SAFETY: see above.
    unsafe {
        WORDS.clear();
        REFILL.as_mut().expect("`run` sets it")(&mut WORDS).expect("the source has no more words");
        USED = 0;
    }
}

/// Runs one test, counted from 1, and returns the name and p-value of each of its statistics.
/// Call it once a process.
pub fn run(battery: Battery, test: usize, words: Words) -> Result<Vec<(String, f64)>> {
    type Create = unsafe extern "C" fn(*const c_char, extern "C" fn() -> u32) -> *mut c_void;
    type Repeat = unsafe extern "C" fn(*mut c_void, *const c_int);
    let mut repeats = vec![0; battery.tests() + 1];
    repeats[test] = 1;
    // SAFETY: the types are those of TestU01 1.2.3's unif01.h and bbattery.h.
    unsafe {
        let library = Library::new("libtestu01.so.0")
            .context("install TestU01: Debian has libtestu01-0-dev in its non-free component")?;
        REFILL = Some(words);
        let generator =
            library.get::<Create>("unif01_CreateExternGenBits")?(c"isorand".as_ptr(), next_word);
        library.get::<Repeat>(format!("bbattery_Repeat{battery:?}"))?(generator, repeats.as_ptr());

        let count = **library.get::<*const c_int>("bbattery_NTests")? as usize;
        let names = *library.get::<*const *const c_char>("bbattery_TestNames")?;
        let p_values = *library.get::<*const f64>("bbattery_pVal")?;
        let statistic =
            |n| (CStr::from_ptr(*names.add(n)).to_string_lossy().into(), *p_values.add(n));
        // A negative p-value marks a statistic that the test did not compute.
        Ok((0..count).map(statistic).filter(|&(_, p): &(_, f64)| p >= 0.0 || p.is_nan()).collect())
    }
}
