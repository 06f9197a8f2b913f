//! The C solvers in either precision, on `f64` vectors.

use bregman::capi::*;
use oracle::Precision;

use crate::Draw;
use crate::model::Model;

/// Calls one of a pair of functions, and gives its status and its two outputs. In the arguments,
/// `$in` converts a vector, `$out` are the outputs and `$w` is a workspace of `LENGTH`.
macro_rules! call {
    ($draw:expr, $f32:ident, $f64:ident, |$in:ident, $out:ident, $w:ident| $arguments:tt) => {
        match $draw.precision {
            Precision::Single => call!(@ f32, $draw, $f32, $in, $out, $w, $arguments),
            Precision::Double => call!(@ f64, $draw, $f64, $in, $out, $w, $arguments),
        }
    };
    (@ $T:ty, $draw:expr, $function:ident, $in:ident, $out:ident, $w:ident, $arguments:tt) => {{
        let $in = |x: &[f64]| Vec::from_iter(x.iter().map(|&x| x as $T));
        let mut outputs = [0, 1].map(|_| vec![0.0 as $T; $draw.dimension]);
        let mut workspace = [0.0 as $T; LENGTH];
        let ($out, $w) = (outputs.each_mut().map(|out| out.as_mut_ptr()), workspace.as_mut_ptr());
        // SAFETY: every buffer has the dimension's length, or that of its rows.
        let status = unsafe { $function $arguments };
        (status, outputs.map(|out| Vec::from_iter(out.into_iter().map(|x| x as f64))))
    }};
}

const LENGTH: usize = 16 * 28;

type Answer = (bregman_status, [Vec<f64>; 2]);

#[rustfmt::skip]
#[allow(clippy::unnecessary_cast, reason = "one body serves both precisions")]
impl Draw {
    fn manifold(&self) -> bregman_manifold {
        match self.model {
            Model::Multinoulli => BREGMAN_MANIFOLD_MULTINOULLI,
            Model::ItakuraSaito => BREGMAN_MANIFOLD_ITAKURA_SAITO,
            Model::ExtendedKl => BREGMAN_MANIFOLD_EXTENDED_KL,
        }
    }

    pub fn two_right_angles(&self, p: &[f64], q: &[f64]) -> Answer {
        call!(self, bregman_two_right_angles_f32, bregman_two_right_angles_f64, |v, out, _w|
            (self.manifold(), v(p).as_ptr(), v(q).as_ptr(), p.len(), out[0]))
    }

    pub fn three_right_angles(&self, p: &[f64], q: &[f64]) -> Answer {
        call!(self, bregman_three_right_angles_f32, bregman_three_right_angles_f64, |v, out, _w|
            (self.manifold(), v(p).as_ptr(), v(q).as_ptr(), p.len(), out[0], out[1]))
    }

    pub fn both_pythagoras(&self, p: &[f64], q: &[f64]) -> Answer {
        call!(self, bregman_both_pythagoras_f32, bregman_both_pythagoras_f64, |v, out, _w|
            (self.manifold(), v(p).as_ptr(), v(q).as_ptr(), p.len(), out[0]))
    }

    pub fn project(&self, dual: bool, y: &[f64], normals: &[f64], offsets: &[f64]) -> Answer {
        call!(self, bregman_project_f32, bregman_project_f64, |v, out, w|
            (self.manifold(), dual.into(), v(y).as_ptr(), v(normals).as_ptr(), v(offsets).as_ptr(),
                offsets.len(), y.len(), out[0], w, LENGTH))
    }

    pub fn intersection_point(&self, dual: bool, near: &[f64], normals: &[f64], offsets: &[f64]) -> Answer {
        call!(self, bregman_intersection_point_f32, bregman_intersection_point_f64, |v, out, w|
            (self.manifold(), dual.into(), v(near).as_ptr(), v(normals).as_ptr(), v(offsets).as_ptr(),
                offsets.len(), near.len(), out[0], &mut 0, w, LENGTH))
    }

    pub fn ball_boundary(&self, dual: bool, centre: &[f64], radius: f64, towards: &[f64]) -> Answer {
        call!(self, bregman_ball_boundary_f32, bregman_ball_boundary_f64, |v, out, w|
            (self.manifold(), dual.into(), v(centre).as_ptr(), radius as _, v(towards).as_ptr(),
                centre.len(), out[0], w, LENGTH))
    }

    pub fn chernoff_point(&self, a: &[f64], b: &[f64]) -> Answer {
        call!(self, bregman_chernoff_point_f32, bregman_chernoff_point_f64, |v, out, w|
            (self.manifold(), 0, v(a).as_ptr(), v(b).as_ptr(), a.len(), out[0], out[1], w, LENGTH))
    }

    pub fn chernoff_information(&self, a: &[f64], b: &[f64]) -> Answer {
        call!(self, bregman_chernoff_information_f32, bregman_chernoff_information_f64, |v, out, w|
            (self.manifold(), 0, v(a).as_ptr(), v(b).as_ptr(), a.len(), out[0], w, LENGTH))
    }
}
