//! How much a run writes, and in what form: settled before any value is made.

use anyhow::{Result, ensure};

use super::distribution::Distribution;
use super::{Arguments, Format, Output, Request, Source};

pub struct Plan {
    pub count: u64,
    /// Whether the run goes on until its pipe closes.
    pub is_endless: bool,
    pub format: Format,
    pub header: Vec<u8>,
}

impl Plan {
    pub fn new(arguments: &Arguments, source: &Source, output: &Output) -> Result<Self> {
        let given = arguments.count();
        let is_bits =
            matches!(arguments.request, Request::Distribution(Distribution { name: "bits", .. }));
        let is_endless = given.is_none() && is_bits;
        let needs_count = output.is_named_file() || is_endless && output.is_file();
        ensure!(given.is_some() || !needs_count, "writing a file needs a count: give -n");
        let count = if is_endless { source.draws_left()? } else { given.unwrap_or(1) };
        source.ensure_has(count)?;
        let format = match (arguments.format, arguments.path()) {
            (Some(format), _) => format,
            (None, _) if is_endless => Format::Bin,
            (None, Some(path)) if output.is_named_file() || path.extension().is_some() => {
                Format::of(path)?
            }
            (None, _) => Format::Csv,
        };
        ensure!(
            format == Format::Csv || !output.is_terminal(),
            "raw bytes are not written to a terminal: pipe them, or give -n and no --format for text"
        );
        let header = format.header(source.shape(), count)?;
        output.ensure_room(format.least_bytes(source.shape(), count))?;
        Ok(Self { count, is_endless, format, header })
    }
}
