//! Arithmetic that needs no `core`, so that `lanes.py` can compile it for any target.

#![feature(no_core, lang_items, intrinsics, repr_simd, rustc_attrs)]
#![no_core]
#![allow(internal_features)]

#[lang = "pointee_sized"]
pub trait PointeeSized {}
#[lang = "meta_sized"]
pub trait MetaSized: PointeeSized {}
#[lang = "sized"]
pub trait Sized: MetaSized {}
#[lang = "copy"]
pub trait Copy {}
impl Copy for f32 {}
impl Copy for f64 {}

#[rustc_intrinsic]
fn fadd_algebraic<T: Copy>(a: T, b: T) -> T;

#[unsafe(no_mangle)]
pub fn single(a: f32, b: f32) -> f32 {
    fadd_algebraic(a, b)
}

#[unsafe(no_mangle)]
pub fn double(a: f64, b: f64) -> f64 {
    fadd_algebraic(a, b)
}

#[cfg(target_arch = "arm")]
mod vectors {
    #[repr(simd)]
    pub struct Four([f32; 4]);

    #[rustc_intrinsic]
    unsafe fn simd_add<T>(a: T, b: T) -> T;

    #[unsafe(no_mangle)]
    pub fn four(a: Four, b: Four) -> Four {
        unsafe { simd_add(a, b) }
    }
}

#[cfg(all(target_feature = "mclass", target_feature = "dsp"))]
#[unsafe(no_mangle)]
pub fn has_dsp() {}
