//! The `approximate` module as the `score_f32` functions of `benches/peers/peers.h`.

#![no_std]

use bregman::approximate::{entropy, itakura_saito, kl};

macro_rules! export {
    ($($name:ident = $score:expr;)*) => {$(
        /// # Safety
        ///
        /// `p` and `q` are valid for `n` reads.
        #[unsafe(no_mangle)]
        pub unsafe extern "C" fn $name(p: *const f32, q: *const f32, n: usize, out: &mut f32) -> i32 {
            // SAFETY: the caller's promise.
            let [p, q] = [p, q].map(|side| unsafe { core::slice::from_raw_parts(side, n) });
            $score(p, q).map(|score| *out = score).err().map_or(0, |error| error as i32)
        }
    )*};
}

export! {
    approximate_kl = kl;
    approximate_itakura_saito = itakura_saito;
    approximate_entropy = |p, _| entropy(p);
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    loop {}
}
