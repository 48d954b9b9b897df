//! Values as bytes.

use std::borrow::Cow;
use std::path::Path;

use anyhow::{Result, anyhow, bail};
use bytemuck::Pod;
use clap::ValueEnum;
use isorand::Dtype;
use isorand::distributions::{bf16, f16};
use npyz::WriterBuilder;
use rayon::prelude::*;

use super::source::Shape;

const _: () = assert!(cfg!(target_endian = "little"), "values are written as they lie in memory");

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    /// A NumPy array
    Npy,
    /// One value or row a line, in digits that read back exactly
    #[value(alias = "txt", alias = "text")]
    Csv,
    /// Raw little-endian values
    #[value(alias = "raw")]
    Bin,
}

impl Format {
    pub fn of(path: &Path) -> Result<Self> {
        Self::from_str(&path.extension().unwrap_or_default().to_string_lossy(), true).map_err(|_| {
            anyhow!("cannot tell the format of {path:?}: end it in .npy, .csv or .bin, or give --format")
        })
    }

    /// A lower bound on the size of `count` draws.
    pub fn least_bytes(self, shape: Shape, count: u64) -> u128 {
        u128::from(count)
            * if self == Self::Csv { 2 * shape.width() } else { shape.bytes() } as u128
    }

    /// What goes before the values.
    pub fn header(self, Shape { dtype, row_len }: Shape, count: u64) -> Result<Vec<u8>> {
        let mut header = Vec::new();
        if self == Self::Npy {
            if dtype == Dtype::Bf16 {
                bail!("the .npy format has no bf16: write .bin or .csv, or use --dtype f32");
            }
            let (order, kind) =
                (if dtype.size() == 1 { '|' } else { '<' }, &dtype.numpy_name()[..1]);
            let dtype = npyz::DType::Plain(format!("{order}{kind}{}", dtype.size()).parse()?);
            npyz::WriteOptions::new_header_only()
                .dtype(dtype)
                .shape(&[count].into_iter().chain(row_len).collect::<Vec<_>>())
                .writer(&mut header)
                .write_header_only()?;
        }
        Ok(header)
    }

    /// The pieces to write for these whole draws, in order.
    pub fn encode(self, shape: Shape, values: &[u8]) -> Vec<Cow<'_, [u8]>> {
        let width = shape.width();
        match shape.dtype {
            _ if self != Self::Csv => vec![values.into()],
            Dtype::Bool | Dtype::U8 => lines(values, width, integer::<u8>),
            Dtype::U16 => lines(values, width, integer::<u16>),
            Dtype::U32 => lines(values, width, integer::<u32>),
            Dtype::U64 => lines(values, width, integer::<u64>),
            Dtype::I8 => lines(values, width, integer::<i8>),
            Dtype::I16 => lines(values, width, integer::<i16>),
            Dtype::I32 => lines(values, width, integer::<i32>),
            Dtype::I64 => lines(values, width, integer::<i64>),
            Dtype::F16 => lines(values, width, |value: f16, text| float(value.to_f32(), text)),
            Dtype::Bf16 => lines(values, width, |value: bf16, text| float(value.to_f32(), text)),
            Dtype::F32 => lines(values, width, float::<f32>),
            Dtype::F64 => lines(values, width, float::<f64>),
        }
    }
}

fn integer<T: itoa::Integer>(value: T, text: &mut Vec<u8>) {
    text.extend(itoa::Buffer::new().format(value).as_bytes());
}

fn float<T: zmij::Float>(value: T, text: &mut Vec<u8>) {
    text.extend(zmij::Buffer::new().format(value).as_bytes());
}

/// Printing takes far longer than drawing, so it gets the threads too.
fn lines<T: Pod + Sync>(
    values: &[u8],
    width: usize,
    print: impl Fn(T, &mut Vec<u8>) + Sync,
) -> Vec<Cow<'_, [u8]>> {
    let piece = |values: &[T]| {
        let mut text = Vec::with_capacity(3 * size_of_val(values));
        for row in values.chunks(width) {
            for &value in &row[..width - 1] {
                print(value, &mut text);
                text.push(b',');
            }
            print(row[width - 1], &mut text);
            text.push(b'\n');
        }
        text.into()
    };
    bytemuck::cast_slice(values).par_chunks(8192usize.next_multiple_of(width)).map(piece).collect()
}
