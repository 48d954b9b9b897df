//! The Cholesky factor of a covariance. It works on correlations, so that variables on very
//! different scales all count.

use super::Cpu;
use super::simd::vectorised;

/// A matrix A for which A Aᵀ is the covariance.
pub(crate) struct Factor {
    /// One after another.
    pub columns: Vec<f64>,
    pub is_triangular: bool,
}

/// Without pivoting, a variance that is explained but for this little could be all rounding error.
const NEARLY_SINGULAR: f64 = 1.0 / (1 << 20) as f64;

impl Cpu {
    /// There is none unless the covariance is symmetric and positive semidefinite, to within
    /// `tolerance` as a correlation.
    pub(crate) fn factor(
        &self,
        covariance: &[f64],
        width: usize,
        tolerance: f64,
    ) -> Option<Factor> {
        let deviations: Vec<_> = (0..width).map(|i| covariance[i * width + i].sqrt()).collect();
        let per_scales: Vec<_> =
            deviations.iter().map(|&size| if size == 0.0 { 1.0 } else { 1.0 / size }).collect();
        let mut work =
            Elimination { cpu: self, covariance, per_scales, width, columns: Vec::new() };
        let is_triangular = work.in_order();
        let is_valid = match is_triangular {
            true => work.is_symmetric(tolerance),
            false => work.with_pivots(tolerance),
        };
        for column in work.columns.chunks_mut(width) {
            column.iter_mut().zip(&deviations).for_each(|(loading, size)| *loading *= size);
        }
        is_valid.then_some(Factor { columns: work.columns, is_triangular })
    }
}

struct Elimination<'a> {
    cpu: &'a Cpu,
    covariance: &'a [f64],
    per_scales: Vec<f64>,
    width: usize,
    columns: Vec<f64>,
}

impl Elimination<'_> {
    fn correlation(&self, row: usize, column: usize) -> f64 {
        self.covariance[row * self.width + column] * self.per_scales[row] * self.per_scales[column]
    }

    /// Whether each variable in turn has enough variance left.
    fn in_order(&mut self) -> bool {
        self.columns.reserve(self.covariance.len());
        (0..self.width).all(|pivot| {
            let rest = self.unexplained(pivot, pivot);
            self.push(&rest, pivot);
            rest[pivot] > NEARLY_SINGULAR
        })
    }

    fn is_symmetric(&self, tolerance: f64) -> bool {
        let gap = |i: usize, j: usize| (self.correlation(i, j) - self.correlation(j, i)).abs();
        (0..self.width).all(|i| (0..i).all(|j| gap(i, j) <= tolerance))
    }

    /// Starts again, with the greatest variance first. Returns whether that explains everything.
    fn with_pivots(&mut self, tolerance: f64) -> bool {
        let width = self.width;
        let mut variances: Vec<_> = (0..width).map(|i| self.correlation(i, i)).collect();
        self.columns.clear();
        for done in 0..width {
            let pivot =
                (0..width).fold(0, |best, i| if variances[i] > variances[best] { i } else { best });
            if variances[pivot] <= 8.0 * width as f64 * f64::EPSILON {
                break;
            }
            self.push(&self.unexplained(pivot, 0), pivot);
            for (variance, loading) in variances.iter_mut().zip(&self.columns[done * width..]) {
                *variance -= loading * loading;
            }
        }
        (0..width).all(|row| self.unexplained(row, 0).iter().all(|x| x.abs() <= tolerance))
    }

    fn push(&mut self, rest: &[f64], pivot: usize) {
        let per_root = 1.0 / rest[pivot].sqrt();
        self.columns.extend(rest.iter().map(|value| value * per_root));
    }

    /// What the columns so far leave of a row, with zeros before element `from`.
    fn unexplained(&self, row: usize, from: usize) -> Vec<f64> {
        /// Elements that stay in registers while all the columns pass.
        const HELD: usize = 32;
        let width = self.width;
        let mut rest = (0..width).map(|column| self.correlation(row, column)).collect::<Vec<_>>();
        vectorised!(self.cpu.level, |_| {
            let start = width.saturating_sub((width - from).next_multiple_of(HELD));
            let (first, chunks) = rest[start..].as_rchunks_mut::<HELD>();
            for column in self.columns.chunks_exact(width) {
                first.iter_mut().zip(column).for_each(|(x, other)| *x -= column[row] * other);
            }
            for (start, chunk) in (start + first.len()..).step_by(HELD).zip(chunks) {
                let mut held = *chunk;
                for column in self.columns.chunks_exact(width) {
                    let (factor, others) = (column[row], &column[start..][..HELD]);
                    held.iter_mut().zip(others).for_each(|(x, other)| *x -= factor * other);
                }
                *chunk = held;
            }
        });
        rest[..from].fill(0.0);
        rest
    }
}
