//! Distributions beside rand_distr's on the CPU, and beside memset on a GPU.

use std::hint::black_box;

use anyhow::Result;
use cudarc::driver::result;
use isorand::distributions::*;
use isorand::{Cpu, Element, Layout, Sampler};
use rand::distr::Distribution;

use crate::cpu::{ours, row_by_turns, theirs};
use crate::gpu::Bench;
use crate::table::{self, Peer};

trait Contest {
    fn row<T: Element>(
        &self,
        work: &str,
        own: impl Sampler<T>,
        peer: impl Distribution<T>,
    ) -> Result<()>;
}

fn rows(contest: &impl Contest) -> Result<()> {
    let [one, shape] = black_box([1.0f64, 2.5]);
    contest.row(
        "exponential f32",
        Exponential::new(one as f32)?,
        rand_distr::Exp::new(one as f32)?,
    )?;
    contest.row(
        "log-normal f64",
        LogNormal::new(0.0, one)?,
        rand_distr::LogNormal::new(0.0, one)?,
    )?;
    contest.row("gamma(2.5) f64", Gamma::new(shape, one)?, rand_distr::Gamma::new(shape, one)?)?;
    contest.row("beta(2, 3) f64", Beta::new(2.0f64, 3.0)?, rand_distr::Beta::new(2.0, 3.0)?)?;
    contest.row(
        "integers(1000) i32",
        Integers::<i32>::new(0, 1000)?,
        rand::distr::Uniform::new(0, 1000)?,
    )?;
    for rate in [4.0f64, 500.0] {
        let peer = rand_distr::Poisson::new(rate)?.map(|count| count as i32);
        contest.row(&format!("Poisson({rate}) i32"), Poisson::<i32>::new(rate)?, peer)?;
    }
    let peer = rand_distr::Binomial::new(100, 0.3)?.map(|count| count as i64);
    contest.row("binomial(100, 0.3) i64", Binomial::<i64>::new(100.0, 0.3)?, peer)
}

/// One core, with this many elements.
struct OnCpu(usize);

impl Contest for OnCpu {
    fn row<T: Element>(
        &self,
        work: &str,
        own: impl Sampler<T>,
        peer: impl Distribution<T>,
    ) -> Result<()> {
        let ours = || ours(Cpu::new().single_threaded(), own, self.0);
        row_by_turns(work, ours, ("rand_distr", || theirs::<T, 1>(&peer, self.0)), None);
        Ok(())
    }
}

impl Contest for Bench<'_> {
    fn row<T: Element>(
        &self,
        work: &str,
        own: impl Sampler<T>,
        _: impl Distribution<T>,
    ) -> Result<()> {
        const LEN: usize = 1 << 27;
        let (bytes, stream) = (LEN * size_of::<T>(), self.gpu.stream().cu_stream());
        let mut works = [
            self.fill(own, (0, 0), Layout::contiguous(LEN as u64, size_of::<T>())),
            // SAFETY: within the buffer.
            Box::new(|| Ok(unsafe { result::memset_d8_async(self.out, 0x5a, bytes, stream) }?)),
        ];
        let rates = self.rates(LEN, &mut works)?;
        table::row(work, rates[0], &Peer::new("memset", rates[1]), None);
        Ok(())
    }
}

pub fn on_cpu() -> Result<()> {
    [1 << 22, 1000].into_iter().try_for_each(|len| {
        table::heading(&format!("Distributions on one core, {len} elements"), "M/s");
        rows(&OnCpu(len))
    })
}

pub fn on_gpu(bench: &Bench) -> Result<()> {
    table::heading(&format!("Distributions on {}, 2^27 elements", bench.gpu.info()), "G/s");
    rows(bench)
}
