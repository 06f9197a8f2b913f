//! The AVX2 registers, with FMA and F16C.

use core::arch::x86_64::*;

use super::vector::{mask, register};

mask! {
    __m256, |a, b| and: _mm256_and_ps(a, b), or: _mm256_or_ps(a, b),
    not: _mm256_xor_ps(a, _mm256_castsi256_ps(_mm256_set1_epi32(-1))), any: _mm256_movemask_ps(a) != 0,
}

mask! {
    __m256d, |a, b| and: _mm256_and_pd(a, b), or: _mm256_or_pd(a, b),
    not: _mm256_xor_pd(a, _mm256_castsi256_pd(_mm256_set1_epi32(-1))), any: _mm256_movemask_pd(a) != 0,
}

register! {
    __m256: [f32; 8], __m256,
    splat: _mm256_set1_ps, load: _mm256_loadu_ps, store: _mm256_storeu_ps,
    add: _mm256_add_ps, sub: _mm256_sub_ps, mul: _mm256_mul_ps, div: _mm256_div_ps,
    sqrt: _mm256_sqrt_ps, max: _mm256_max_ps, min: _mm256_min_ps,
    lt: _mm256_cmp_ps::<_CMP_LT_OQ>, le: _mm256_cmp_ps::<_CMP_LE_OQ>,
    eq: _mm256_cmp_ps::<_CMP_EQ_OQ>,
    to_bits: _mm256_castps_si256, from_bits: _mm256_castsi256_ps, and_bits: _mm256_and_si256,
    add_bits: _mm256_add_epi32, sub_bits: _mm256_sub_epi32, shift_up: _mm256_slli_epi32::<23>,
    |a, b, c|
    select: _mm256_blendv_ps(c, b, a),
    fused: Some(_mm256_fmadd_ps(a, b, c)),
    exponent_to_float: (_mm256_cvtepi32_ps(a), 1.0 / (1 << 23) as f64),
    fn load_short(from: &[f32]) -> Option<Self> {
        let index = _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7);
        let present = _mm256_cmpgt_epi32(_mm256_set1_epi32(from.len() as i32), index);
        Some(_mm256_maskload_ps(from.as_ptr(), present))
    }
    fn load_halves(from: &[u16]) -> Option<Self> {
        Some(_mm256_cvtph_ps(_mm_loadu_si128(from.get(..8)?.as_ptr().cast())))
    }
}

register! {
    __m256d: [f64; 4], __m256d,
    splat: _mm256_set1_pd, load: _mm256_loadu_pd, store: _mm256_storeu_pd,
    add: _mm256_add_pd, sub: _mm256_sub_pd, mul: _mm256_mul_pd, div: _mm256_div_pd,
    sqrt: _mm256_sqrt_pd, max: _mm256_max_pd, min: _mm256_min_pd,
    lt: _mm256_cmp_pd::<_CMP_LT_OQ>, le: _mm256_cmp_pd::<_CMP_LE_OQ>,
    eq: _mm256_cmp_pd::<_CMP_EQ_OQ>,
    to_bits: _mm256_castpd_si256, from_bits: _mm256_castsi256_pd, and_bits: _mm256_and_si256,
    add_bits: _mm256_add_epi64, sub_bits: _mm256_sub_epi64, shift_up: _mm256_slli_epi64::<52>,
    |a, b, c|
    select: _mm256_blendv_pd(c, b, a),
    fused: Some(_mm256_fmadd_pd(a, b, c)),
    exponent_to_float: {
        // There is no conversion from 64 bits. Flip the sign bit, which adds 2048, and put the
        // twelve bits at the bottom of the mantissa of 2⁵².
        let power = _mm256_set1_pd((1u64 << 52) as f64 + 2048.0);
        let sum = _mm256_xor_pd(_mm256_castsi256_pd(_mm256_srli_epi64::<52>(a)), power);
        (_mm256_sub_pd(sum, power), 1.0)
    },
}
