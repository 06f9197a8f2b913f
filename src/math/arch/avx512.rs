//! The AVX-512F registers.

use core::arch::x86_64::*;

use super::vector::{mask, register};

mask!(__mmask16, |a, b| and: a & b, or: a | b, not: !a, any: a != 0);
mask!(__mmask8, |a, b| and: a & b, or: a | b, not: !a, any: a != 0);

register! {
    __m512: [f32; 16], __mmask16,
    splat: _mm512_set1_ps, load: _mm512_loadu_ps, store: _mm512_storeu_ps,
    add: _mm512_add_ps, sub: _mm512_sub_ps, mul: _mm512_mul_ps, div: _mm512_div_ps,
    sqrt: _mm512_sqrt_ps, max: _mm512_max_ps, min: _mm512_min_ps,
    lt: _mm512_cmp_ps_mask::<_CMP_LT_OQ>, le: _mm512_cmp_ps_mask::<_CMP_LE_OQ>,
    eq: _mm512_cmp_ps_mask::<_CMP_EQ_OQ>,
    to_bits: _mm512_castps_si512, from_bits: _mm512_castsi512_ps, and_bits: _mm512_and_si512,
    add_bits: _mm512_add_epi32, sub_bits: _mm512_sub_epi32, shift_up: _mm512_slli_epi32::<23>,
    |a, b, c|
    select: _mm512_mask_blend_ps(a, c, b),
    fused: Some(_mm512_fmadd_ps(a, b, c)),
    exponent_to_float: (_mm512_cvtepi32_ps(a), 1.0 / (1 << 23) as f64),
    fn load_halves(from: &[u16]) -> Option<Self> {
        Some(_mm512_cvtph_ps(_mm256_loadu_si256(from.get(..16)?.as_ptr().cast())))
    }
}

register! {
    __m512d: [f64; 8], __mmask8,
    splat: _mm512_set1_pd, load: _mm512_loadu_pd, store: _mm512_storeu_pd,
    add: _mm512_add_pd, sub: _mm512_sub_pd, mul: _mm512_mul_pd, div: _mm512_div_pd,
    sqrt: _mm512_sqrt_pd, max: _mm512_max_pd, min: _mm512_min_pd,
    lt: _mm512_cmp_pd_mask::<_CMP_LT_OQ>, le: _mm512_cmp_pd_mask::<_CMP_LE_OQ>,
    eq: _mm512_cmp_pd_mask::<_CMP_EQ_OQ>,
    to_bits: _mm512_castpd_si512, from_bits: _mm512_castsi512_pd, and_bits: _mm512_and_si512,
    add_bits: _mm512_add_epi64, sub_bits: _mm512_sub_epi64, shift_up: _mm512_slli_epi64::<52>,
    |a, b, c|
    select: _mm512_mask_blend_pd(a, c, b),
    fused: Some(_mm512_fmadd_pd(a, b, c)),
    exponent_to_float: (_mm512_cvtepi32_pd(_mm512_cvtepi64_epi32(_mm512_srai_epi64::<52>(a))), 1.0),
}
