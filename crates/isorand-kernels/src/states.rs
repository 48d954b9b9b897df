//! Kernels on arrays of per-thread states.

use isorand_core::distributions::Block;
use isorand_core::engines::Xoroshiro128p;
use isorand_core::gf2::{Polynomial, table};
use isorand_core::launch::{CountHits, DigestDraws, InitStates, THREADS};
use isorand_core::pi;

use crate::device;
use crate::memory::{Global, Shared};

const WORDS: usize = 4;
const BITS: u32 = 32 * WORDS as u32;
const ENTRIES: u32 = BITS / 4 * 16;

/// Rows of `WORDS` words in shared memory. The row is the inner index, so that lookups among 16
/// neighbouring rows never share a bank.
#[derive(Clone, Copy)]
struct Rows<const LEN: u32>(Shared<u32>);

impl<const LEN: u32> Rows<LEN> {
    #[inline(always)]
    unsafe fn read(self, row: u32) -> [u32; WORDS] {
        // SAFETY: the caller's row is below `LEN` and has been written.
        [0, 1, 2, 3].map(|word| unsafe { self.0.add(row).add(word * LEN).read() })
    }

    #[inline(always)]
    unsafe fn write(self, row: u32, words: [u32; WORDS]) {
        for (index, &word) in (0..).zip(&words) {
            // SAFETY: the caller's row is below `LEN`.
            unsafe { self.0.add(row).add(index * LEN).write(word) }
        }
    }
}

/// Each thread jumps to its first state digit by digit, then on by a whole grid at a time.
#[unsafe(no_mangle)]
unsafe extern "ptx-kernel" fn init_states(args: InitStates) {
    let table = Rows(Shared::allocate::<{ ENTRIES as usize * WORDS }>());
    let grid_threads = device::grid_threads();
    if args.len > grid_threads {
        // SAFETY: every thread takes this branch or none does.
        unsafe { build_table(table, args.over_grid) };
    }

    let mut index = device::grid_thread();
    if index >= args.len {
        return;
    }
    let skip = |state, place: usize| match index as u32 >> (4 * place) {
        0 => state,
        digits => args.by_digit[place].select(digits % 16).apply(state),
    };
    let mut state = skip(skip(skip(skip(args.first, 0), 1), 2), 3);

    loop {
        let slot = Global::new(args.states).add(index);
        // SAFETY: `index < args.len`.
        unsafe {
            if args.states.is_multiple_of(16) {
                slot.write(state);
            } else {
                slot.cast().write(state.s0);
                slot.cast().add(1).write(state.s1);
            }
        }
        index += grid_threads;
        if index >= args.len {
            return;
        }
        // SAFETY: a second state means that the table was built.
        state = table::apply(state, |place, digit| unsafe { table.read(16 * place + digit) });
    }
}

#[inline(always)]
unsafe fn build_table(table: Rows<ENTRIES>, jump: Polynomial<WORDS>) {
    let columns = Rows::<BITS>(Shared::allocate::<{ BITS as usize * WORDS }>());
    let thread = device::thread();
    // SAFETY: each row has one writer, and a barrier stands between its write and its reads.
    unsafe {
        if thread < BITS {
            columns.write(thread, table::column::<WORDS, Xoroshiro128p>(jump, thread));
        }
        device::barrier();
        for pass in 0..ENTRIES / THREADS {
            let row = pass * THREADS + thread;
            table.write(row, table::entry(row / 16, row % 16, |bit| columns.read(bit)));
        }
        device::barrier();
    }
}

/// Runs `draw` on each state, kept in registers meanwhile, and stores its result.
#[inline(always)]
unsafe fn map_states<T>(states: u64, len: u64, out: u64, draw: impl Fn(&mut Xoroshiro128p) -> T) {
    device::share_of(len, |index| {
        // SAFETY: both arrays have `len` elements, and each index goes to one thread.
        unsafe {
            let slot = (states as *mut Xoroshiro128p).add(index as usize);
            let mut state = slot.read();
            (out as *mut T).add(index as usize).write(draw(&mut state));
            slot.write(state);
        }
    });
}

#[unsafe(no_mangle)]
unsafe extern "ptx-kernel" fn count_hits(args: CountHits) {
    let count = |state: &mut _| (0..args.points).map(|_| u64::from(pi::hit(state))).sum::<u64>();
    // SAFETY: the host vouches for `args`.
    unsafe { map_states(args.states, args.len, args.hits, count) }
}

#[unsafe(no_mangle)]
unsafe extern "ptx-kernel" fn digest_draws(args: DigestDraws) {
    let digest = |state: &mut _| args.draw.digest(state, args.count);
    // SAFETY: the host vouches for `args`.
    unsafe { map_states(args.states, args.len, args.digests, digest) }
}
