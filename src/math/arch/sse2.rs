//! The SSE2 registers.

use core::arch::x86_64::*;

use super::vector::{mask, register};

mask! {
    __m128, |a, b| and: _mm_and_ps(a, b), or: _mm_or_ps(a, b),
    not: _mm_xor_ps(a, _mm_castsi128_ps(_mm_set1_epi32(-1))), any: _mm_movemask_ps(a) != 0,
}

mask! {
    __m128d, |a, b| and: _mm_and_pd(a, b), or: _mm_or_pd(a, b),
    not: _mm_xor_pd(a, _mm_castsi128_pd(_mm_set1_epi32(-1))), any: _mm_movemask_pd(a) != 0,
}

register! {
    __m128: [f32; 4], __m128,
    splat: _mm_set1_ps, load: _mm_loadu_ps, store: _mm_storeu_ps,
    add: _mm_add_ps, sub: _mm_sub_ps, mul: _mm_mul_ps, div: _mm_div_ps,
    sqrt: _mm_sqrt_ps, max: _mm_max_ps, min: _mm_min_ps,
    lt: _mm_cmplt_ps, le: _mm_cmple_ps, eq: _mm_cmpeq_ps,
    to_bits: _mm_castps_si128, from_bits: _mm_castsi128_ps, and_bits: _mm_and_si128,
    add_bits: _mm_add_epi32, sub_bits: _mm_sub_epi32, shift_up: _mm_slli_epi32::<23>,
    |a, b, c|
    select: _mm_or_ps(_mm_and_ps(a, b), _mm_andnot_ps(a, c)),
    fused: None,
    exponent_to_float: (_mm_cvtepi32_ps(a), 1.0 / (1 << 23) as f64),
}

register! {
    __m128d: [f64; 2], __m128d,
    splat: _mm_set1_pd, load: _mm_loadu_pd, store: _mm_storeu_pd,
    add: _mm_add_pd, sub: _mm_sub_pd, mul: _mm_mul_pd, div: _mm_div_pd,
    sqrt: _mm_sqrt_pd, max: _mm_max_pd, min: _mm_min_pd,
    lt: _mm_cmplt_pd, le: _mm_cmple_pd, eq: _mm_cmpeq_pd,
    to_bits: _mm_castpd_si128, from_bits: _mm_castsi128_pd, and_bits: _mm_and_si128,
    add_bits: _mm_add_epi64, sub_bits: _mm_sub_epi64, shift_up: _mm_slli_epi64::<52>,
    |a, b, c|
    select: _mm_or_pd(_mm_and_pd(a, b), _mm_andnot_pd(a, c)),
    fused: None,
    exponent_to_float: (_mm_cvtepi32_pd(_mm_shuffle_epi32::<0b1101>(a)), 1.0 / (1 << 20) as f64),
}
