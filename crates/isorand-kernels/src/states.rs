//! Kernels on arrays of per-thread states.

use core::marker::PhantomData;

use isorand_core::engines::{ThreadEngine, Xoroshiro128p};
use isorand_core::gf2::table;
use isorand_core::launch::{CountHits, DigestDraws, InitStates};
use isorand_core::pi;

use crate::memory::{Global, Len, Rows};
use crate::{device, starts};

/// So many rows for each bit of a linear engine's state.
struct PerBit<E, const ROWS: u32>(PhantomData<E>);

impl<E: ThreadEngine, const ROWS: u32> Len for PerBit<E, ROWS> {
    const LEN: u32 = if E::LINEAR { ROWS * table::bits::<E>() } else { 1 };
}

/// Each thread jumps to its first state, and then on by a whole grid at a time.
#[inline(always)]
pub unsafe fn init<E: ThreadEngine>(args: &InitStates<E>) {
    let (table, grid_threads) = (Rows::<E>::allocate::<PerBit<E, 4>>(), device::grid_threads());
    // SAFETY: every thread takes these branches or none does; the host vouches for `args`.
    let mut engine = unsafe {
        if E::LINEAR && args.len > grid_threads {
            build_table(table, &args.over_grid);
        }
        starts::of_this_thread(&args.starts)
    };

    let mut index = device::grid_thread();
    while index < args.len {
        // SAFETY: the index is within the array.
        unsafe { store(Global::new(args.states).add(index), engine) };
        index += grid_threads;
        if index >= args.len {
            return;
        } else if E::LINEAR {
            // SAFETY: a second state means that the table was built.
            engine = table::apply(engine, |row| unsafe { table.read(row) });
        } else {
            engine.jump_by(&args.over_grid);
        }
    }
}

/// Stores a state in the widest pieces that its size and its address allow.
#[inline(always)]
unsafe fn store<E: ThreadEngine>(slot: Global<E>, engine: E) {
    #[inline(always)]
    unsafe fn in_pieces<E: Copy, Piece: Copy>(slot: Global<E>, engine: E) {
        for piece in 0..size_of::<E>() / size_of::<Piece>() {
            // SAFETY: a state is plain words, and the caller's slot is aligned for a piece.
            unsafe {
                let value = (&raw const engine).cast::<Piece>().add(piece).read_unaligned();
                slot.cast().add(piece as u64).write(value);
            }
        }
    }
    let suits = |bytes| size_of::<E>().is_multiple_of(bytes) && slot.0.is_multiple_of(bytes as u64);
    // SAFETY: the caller's slot is valid.
    unsafe {
        if suits(16) {
            in_pieces::<E, [u32; 4]>(slot, engine);
        } else if suits(8) {
            in_pieces::<E, u64>(slot, engine);
        } else {
            in_pieces::<E, E::Word>(slot, engine);
        }
    }
}

#[inline(always)]
unsafe fn build_table<E: ThreadEngine>(table: Rows<E>, jump: &E::Jump) {
    let columns = Rows::<E>::allocate::<PerBit<E, 1>>();
    // SAFETY: each row has one writer, and a barrier stands between its write and its reads.
    unsafe {
        device::block_share_of(table::bits::<E>(), |bit| {
            columns.write(bit, table::column::<E>(jump, bit));
        });
        device::barrier();
        device::block_share_of(4 * table::bits::<E>(), |row| {
            table.write(row, table::row::<E>(row, |bit| columns.read(bit)));
        });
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
