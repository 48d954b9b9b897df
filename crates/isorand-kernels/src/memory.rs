//! Pointers that name their memory space.
//!
//! A Rust pointer is a generic address, which costs a 64-bit register pair and stops ptxas from
//! moving a shared load past a global store. These become `LDS`, `STS`, `LDG` and `STG`.

use core::arch::asm;
use core::marker::PhantomData;
use core::mem::transmute_copy;

use isorand_core::distributions::Block;
use isorand_core::engines::{RawWord, ThreadEngine};

/// Defines a pointer type for values of up to 32 bytes that are aligned to their size, or to 16.
macro_rules! pointer {
    ($(#[$doc:meta])* $name:ident, $space:literal, $address:ty, $register:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub struct $name<T>(pub $address, PhantomData<T>);

        impl<T: Copy> $name<T> {
            #[inline(always)]
            pub fn new(address: $address) -> Self {
                Self(address, PhantomData)
            }

            #[inline(always)]
            pub fn add(self, count: $address) -> Self {
                Self::new(self.0.wrapping_add(count.wrapping_mul(size_of::<T>() as $address)))
            }

            #[inline(always)]
            pub fn cast<U: Copy>(self) -> $name<U> {
                $name::new(self.0)
            }

            #[inline(always)]
            pub unsafe fn read(self) -> T {
                const { assert!(matches!(size_of::<T>(), 1 | 2 | 4 | 8 | 16)) };
                // SAFETY: the caller's address is valid, and each arm moves the size it matched.
                unsafe {
                    match size_of::<T>() {
                        1 => {
                            let bits: u16;
                            asm!(concat!("ld.", $space, ".u8 {}, [{}];"), out(reg16) bits, in($register) self.0, options(readonly, nostack));
                            transmute_copy(&bits)
                        }
                        2 => {
                            let bits: u16;
                            asm!(concat!("ld.", $space, ".b16 {}, [{}];"), out(reg16) bits, in($register) self.0, options(readonly, nostack));
                            transmute_copy(&bits)
                        }
                        4 => {
                            let bits: u32;
                            asm!(concat!("ld.", $space, ".b32 {}, [{}];"), out(reg32) bits, in($register) self.0, options(readonly, nostack));
                            transmute_copy(&bits)
                        }
                        8 => {
                            let bits: u64;
                            asm!(concat!("ld.", $space, ".b64 {}, [{}];"), out(reg64) bits, in($register) self.0, options(readonly, nostack));
                            transmute_copy(&bits)
                        }
                        _ => {
                            let (a, b, c, d): (u32, u32, u32, u32);
                            asm!(
                                concat!("ld.", $space, ".v4.b32 {{{}, {}, {}, {}}}, [{}];"),
                                out(reg32) a, out(reg32) b, out(reg32) c, out(reg32) d, in($register) self.0,
                                options(readonly, nostack),
                            );
                            transmute_copy(&[a, b, c, d])
                        }
                    }
                }
            }

            #[inline(always)]
            pub unsafe fn write(self, value: T) {
                const { assert!(matches!(size_of::<T>(), 1 | 2 | 4 | 8 | 16 | 32)) };
                // SAFETY: the caller's address is valid, and each arm moves the size it matched.
                unsafe {
                    match size_of::<T>() {
                        1 => asm!(
                            concat!("st.", $space, ".b8 [{}], {};"), in($register) self.0,
                            in(reg16) u16::from(transmute_copy::<T, u8>(&value)), options(nostack),
                        ),
                        2 => asm!(
                            concat!("st.", $space, ".b16 [{}], {};"), in($register) self.0,
                            in(reg16) transmute_copy::<T, u16>(&value), options(nostack),
                        ),
                        4 => asm!(
                            concat!("st.", $space, ".b32 [{}], {};"), in($register) self.0,
                            in(reg32) transmute_copy::<T, u32>(&value), options(nostack),
                        ),
                        8 => asm!(
                            concat!("st.", $space, ".b64 [{}], {};"), in($register) self.0,
                            in(reg64) transmute_copy::<T, u64>(&value), options(nostack),
                        ),
                        size => {
                            let vectors = (&raw const value).cast::<[u32; 4]>();
                            for index in 0..size / 16 {
                                let [a, b, c, d] = vectors.add(index).read_unaligned();
                                asm!(
                                    concat!("st.", $space, ".v4.b32 [{}], {{{}, {}, {}, {}}};"),
                                    in($register) self.0 + 16 * index as $address, in(reg32) a,
                                    in(reg32) b, in(reg32) c, in(reg32) d, options(nostack),
                                );
                            }
                        }
                    }
                }
            }
        }
    };
}

pointer!(
    /// An address in the device's memory.
    Global, "global", u64, reg64
);
pointer!(
    /// An address in the memory that a thread block shares.
    Shared, "shared", u32, reg32
);

/// A constant length. Unlike a const parameter, it may depend on a type parameter.
pub trait Len {
    const LEN: u32;
}

pub struct Exactly<const LEN: u32>;

impl<const LEN: u32> Len for Exactly<LEN> {
    const LEN: u32 = LEN;
}

impl<T: Copy> Shared<T> {
    /// Uninitialised room for `LEN` values. Call it outside any loop.
    #[inline(always)]
    pub fn allocate<const LEN: u32>() -> Self {
        Self::allocate_for::<Exactly<LEN>>()
    }

    #[inline(always)]
    fn allocate_for<L: Len>() -> Self {
        let address;
        // SAFETY: declares memory and takes its address.
        unsafe {
            asm!(
                "{{ .shared .align 16 .b8 memory[{bytes}]; mov.u32 {}, memory; }}",
                out(reg32) address,
                bytes = const L::LEN as usize * size_of::<T>(),
                options(nostack),
            );
        }
        Self::new(address)
    }
}

impl Global<u8> {
    #[inline(always)]
    pub fn prefetch(self) {
        // SAFETY: a prefetch never faults.
        unsafe { asm!("prefetch.global.L1 [{}];", in(reg64) self.0, options(nostack)) }
    }
}

impl Global<u64> {
    /// Atomically, unless it is lower already.
    #[inline(always)]
    pub unsafe fn lower_to(self, value: u64) {
        // SAFETY: the caller's address is valid.
        unsafe {
            asm!("red.global.min.u64 [{}], {};", in(reg64) self.0, in(reg64) value, options(nostack));
        }
    }
}

impl Shared<u32> {
    /// Adds atomically, and returns what was there.
    #[inline(always)]
    pub unsafe fn fetch_add(self, addend: u32) -> u32 {
        let before;
        // SAFETY: the caller's address is valid.
        unsafe {
            asm!("atom.shared.add.u32 {}, [{}], {};", out(reg32) before, in(reg32) self.0, in(reg32) addend, options(nostack));
        }
        before
    }
}

/// A word of 4 or 8 bytes at an offset into the kernel's argument. Indexing that in Rust would
/// copy it all to local memory. `cargo xtask ptx` gives every kernel's argument the same name.
#[inline(always)]
pub unsafe fn read_argument<T>(offset: usize) -> T {
    let bits: u64;
    // SAFETY: the caller's word is within the argument.
    unsafe {
        asm!(
            "mov.u64 {0}, any_param_0; add.u64 {0}, {0}, {1}; ld.param.u{size} {0}, [{0}];",
            out(reg64) bits, in(reg64) offset, size = const 8 * size_of::<T>(),
            options(pure, nomem, nostack),
        );
        transmute_copy(&bits)
    }
}

/// The number of 1, 2, 4 or 8 bytes at an address that is aligned for it.
#[inline(always)]
pub unsafe fn read_sized(address: u64, size: u32) -> u64 {
    // SAFETY: the caller's promise.
    unsafe {
        match size {
            8 => Global::<u64>::new(address).read(),
            4 => Global::<u32>::new(address).read().into(),
            2 => Global::<u16>::new(address).read().into(),
            _ => Global::<u8>::new(address).read().into(),
        }
    }
}

/// Stores a value at an address of any alignment.
#[inline(always)]
pub unsafe fn write_anywhere<T: Copy>(address: u64, value: T) {
    // SAFETY: the caller's address is valid for a `T`.
    unsafe {
        if address.is_multiple_of(size_of::<T>() as u64) {
            Global::new(address).write(value)
        } else {
            (address as *mut T).write_unaligned(value)
        }
    }
}

/// States in shared memory. The row is the inner index, so that lookups among 16 neighbouring
/// rows never share a bank.
#[derive(Clone, Copy)]
pub struct Rows<E: ThreadEngine> {
    words: Shared<E::Word>,
    len: u32,
}

impl<E: ThreadEngine> Rows<E> {
    /// Uninitialised room for a number of states. Call it outside any loop.
    #[inline(always)]
    pub fn allocate<L: Len>() -> Self {
        Self { words: Shared::<E::State>::allocate_for::<L>().cast(), len: L::LEN }
    }

    #[inline(always)]
    pub unsafe fn read(self, row: u32) -> E::State {
        let mut state = E::State::filled(E::Word::ZERO);
        for (index, word) in (0..).zip(state.as_mut()) {
            // SAFETY: the caller's row is below the length and has been written.
            *word = unsafe { self.words.add(row).add(index * self.len).read() };
        }
        state
    }

    #[inline(always)]
    pub unsafe fn write(self, row: u32, state: E::State) {
        for (index, &word) in (0..).zip(state.as_ref()) {
            // SAFETY: the caller's row is below the length.
            unsafe { self.words.add(row).add(index * self.len).write(word) }
        }
    }
}
