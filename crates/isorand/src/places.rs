//! Which positions of a stream the elements of a fill have.

use crate::{Address, Layout};

#[derive(Clone, Copy, Debug)]
pub struct Places<'a> {
    /// The first element's. Under a claim, its position counts from the first that is claimed.
    pub(crate) address: Address,
    /// The way to the others, with strides in positions, unless they follow one another.
    pub(crate) steps: Option<&'a Layout>,
    pub(crate) claim: Option<Claim>,
}

/// Positions that a GPU takes from a counter in its own memory when it comes to the fill.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Claim {
    pub counter: u64,
    /// Room for the first of them, which no other fill is using.
    pub slot: u64,
    pub count: u64,
}

impl From<Address> for Places<'_> {
    fn from(address: Address) -> Self {
        Self { address, steps: None, claim: None }
    }
}

impl Places<'_> {
    /// The address, if that says it all.
    pub(crate) fn plain(&self) -> Option<Address> {
        (self.steps.is_none() && self.claim.is_none()).then_some(self.address)
    }
}
