//! The file of results, and the rule that turns p-values into a verdict.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::sync::Mutex;

use anyhow::{Context, Result};

const HEADER: &str = "test\tattempt\tseed\tp\tstatistic\n";
/// TestU01's own bound. Chance alone passes it about once in three runs of BigCrush.
const SUSPECT: f64 = 1e-3;
const HOPELESS: f64 = 1e-10;
const ATTEMPTS: usize = 3;

#[derive(Debug, PartialEq)]
pub enum Verdict {
    Passed,
    Failed,
    Needs { attempt: usize },
}

/// Judges a test by each attempt's least distance of a p-value from 0 or 1. A suspect attempt is
/// repeated on fresh data; a hopeless one, or the third suspect one, is a failure.
fn judge(distances: &[f64]) -> Verdict {
    match distances.last() {
        Some(&last) if last >= SUSPECT => Verdict::Passed,
        Some(&last) if last < HOPELESS || distances.len() >= ATTEMPTS => Verdict::Failed,
        _ => Verdict::Needs { attempt: distances.len() + 1 },
    }
}

pub struct Record {
    file: File,
    /// By test and attempt.
    distances: Mutex<BTreeMap<(usize, usize), f64>>,
}

impl Record {
    pub fn open(path: &Path) -> Result<Self> {
        if !path.exists() {
            fs::create_dir_all(path.parent().unwrap_or(path))?;
            fs::write(path, HEADER)?;
        }
        let record =
            Self { file: File::options().append(true).open(path)?, distances: Mutex::default() };
        for row in fs::read_to_string(path)?.lines().skip(1) {
            record.note(row).with_context(|| format!("{path:?} has a damaged row: {row}"))?;
        }
        Ok(record)
    }

    fn note(&self, row: &str) -> Result<()> {
        let fields: Vec<_> = row.split('\t').collect();
        let [test, attempt, _seed, p, _statistic] = fields[..].try_into()?;
        let p: f64 = p.parse()?;
        let distance = if p.is_nan() { 0.0 } else { p.min(1.0 - p) };
        let mut distances = self.distances.lock().expect("no job panics");
        let least = distances.entry((test.parse()?, attempt.parse()?)).or_insert(distance);
        *least = least.min(distance);
        Ok(())
    }

    /// Adds an attempt, given a line of p-value and name for each statistic.
    pub fn add(&self, test: usize, attempt: usize, seed: usize, lines: &str) -> Result<()> {
        let rows: String =
            lines.lines().map(|line| format!("{test}\t{attempt}\t{seed}\t{line}\n")).collect();
        rows.lines().try_for_each(|row| self.note(row))?;
        // In one write, so that an interrupted run leaves no half of an attempt.
        Ok((&self.file).write_all(rows.as_bytes())?)
    }

    pub fn verdict(&self, test: usize) -> Verdict {
        let distances = self.distances.lock().expect("no job panics");
        judge(&distances.range((test, 0)..(test + 1, 0)).map(|(_, &d)| d).collect::<Vec<_>>())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_suspect_result_is_repeated_and_cannot_be_repeated_away() {
        assert_eq!(judge(&[]), Verdict::Needs { attempt: 1 });
        assert_eq!(judge(&[0.3]), Verdict::Passed);
        assert_eq!(judge(&[1e-4]), Verdict::Needs { attempt: 2 });
        assert_eq!(judge(&[1e-4, 0.3]), Verdict::Passed);
        assert_eq!(judge(&[1e-4, 1e-4, 1e-4]), Verdict::Failed);
        assert_eq!(judge(&[1e-12]), Verdict::Failed);
    }
}
