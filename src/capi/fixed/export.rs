//! The macro that makes a family of C functions from a generator.

/// Gives C a generator at a fixed dimension, as the functions `NAME_divergence_f32` and so on.
///
/// ```
/// use bregman::{Multinoulli, export_to_c};
///
/// export_to_c!(month = Multinoulli::<11>, dimension 11, [f32], classes 12, triangles);
/// # fn main() {}
/// ```
///
/// After the name come any expression for a [`Generator`](crate::Generator), its dimension, and the
/// precisions that it has. Every family gets the potentials, divergences, conversions, Hessians,
/// geodesics, flats, projections and the Chernoff point. Each of these, in this order, adds more:
///
/// | | adds | needs |
/// |---|---|---|
/// | `classes N` | the conversions to and from probabilities | a multinoulli |
/// | `triangles` | angles, two right angles, both Pythagorean theorems | dimension 2 or more |
/// | `three_right_angles` | that solver | a manifold that has such triangles |
///
/// They have the arguments of the trinoulli's functions in `bregman.h`, whose `BREGMAN_DECLARE_*`
/// macros declare them. The macro also makes a module `NAME`, so use it outside any function.
/// `examples/export.rs` is a whole library.
#[macro_export]
macro_rules! export_to_c {
    ($name:ident = $generator:expr, dimension $D:literal, [$($T:ident),+] $(, $($more:tt)*)?) => {
        #[doc = concat!("The C functions `", stringify!($name), "_*`.")]
        #[allow(unsafe_code, unused_imports, rustdoc::broken_intra_doc_links)]
        #[allow(clippy::missing_safety_doc, reason = "the rules of bregman.h hold")]
        pub mod $name {
            use super::*;

            $crate::export_to_c!(@each [$($T)+] $name $generator, $D, [$($($more)*)?]);
        }
    };

    (@each [$($T:ident)+] $name:ident $generator:expr, $D:literal, $more:tt) => {$(
        #[doc = concat!("In `", stringify!($T), "`.")]
        pub mod $T {
            use super::*;

            $crate::export_to_c!(@family [$name $T $generator] $T $D $more);
        }
    )+};

    (@family $family:tt $T:ident $D:literal [$($more:tt)*]) => {
        $crate::export_to_c! { @functions $family [$T, $D]
            /// F(theta).
            potential(theta: *const $T [$D], out: *mut $T);
            /// The conjugate G(eta).
            dual_potential(eta: *const $T [$D], out: *mut $T);
            /// B_F(theta_1 : theta_2). On the trinoulli and Bernoulli it is the REVERSE KL(p_2 : p_1).
            divergence(theta_1: *const $T [$D], theta_2: *const $T [$D], out: *mut $T);
            /// B_G(eta_1 : eta_2). On the trinoulli and Bernoulli it is KL(p_1 : p_2).
            dual_divergence(eta_1: *const $T [$D], eta_2: *const $T [$D], out: *mut $T);
            /// eta = grad F(theta).
            theta_to_eta(theta: *const $T [$D], eta: *mut $T [$D]);
            /// theta = grad G(eta).
            eta_to_theta(eta: *const $T [$D], theta: *mut $T [$D]);
            /// The Hessian of F, row by row.
            hessian(theta: *const $T [$D], matrix: *mut $T);
            /// The Hessian of G, which is its inverse.
            dual_hessian(eta: *const $T [$D], matrix: *mut $T);
            /// The theta-flat normal . theta_r = offset of the r that give pqr a right angle at q. normal
            /// is the Hessian of F at q times (theta_p - theta_q), not rescaled.
            right_angle_flat(
                theta_p: *const $T [$D], theta_q: *const $T [$D], normal: *mut $T [$D], offset: *mut $T
            );
            /// The same with edges of either kind. The dual one is an eta-flat.
            right_angle_flat_along(
                connection: $crate::capi::bregman_connection, theta_p: *const $T [$D],
                theta_q: *const $T [$D], normal: *mut $T [$D], offset: *mut $T
            );
            /// The theta-flat of the x with B_F(x : a) = B_F(x : b), or the eta-flat of those with
            /// B_F(a : x) = B_F(b : x). b is the nearer where normal . x exceeds the offset.
            bisector(
                connection: $crate::capi::bregman_connection, theta_a: *const $T [$D],
                theta_b: *const $T [$D], normal: *mut $T [$D], offset: *mut $T
            );
            /// The point at t of the geodesic that is at theta_from for t = 0 and at theta_to for t = 1.
            geodesic_point(
                connection: $crate::capi::bregman_connection, theta_from: *const $T [$D],
                theta_to: *const $T [$D], t: $T, theta_out: *mut $T [$D]
            );
            /// The theta components of its velocity at t.
            geodesic_tangent(
                connection: $crate::capi::bregman_connection, theta_from: *const $T [$D],
                theta_to: *const $T [$D], t: $T, tangent: *mut $T [$D]
            );
            /// The ends of the open interval of t in which it is in the domain. Either may be infinite.
            geodesic_range(
                connection: $crate::capi::bregman_connection, theta_from: *const $T [$D],
                theta_to: *const $T [$D], range: *mut $T [2]
            );
            /// The x on `count` theta-flats with the least B_F(x : y), or on eta-flats with the least
            /// B_F(y : x). `normals` has a row for each. There may be up to 16, and redundant ones.
            project(
                connection: $crate::capi::bregman_connection, theta_y: *const $T [$D],
                normals: *const $T, offsets: *const $T, count: usize, theta_x: *mut $T [$D]
            );
            /// The point x of the geodesic from a to b that is as far from both, and its parameter.
            chernoff_point(
                connection: $crate::capi::bregman_connection, theta_a: *const $T [$D],
                theta_b: *const $T [$D], theta_x: *mut $T [$D], alpha: *mut $T
            );
            /// The divergence at that point: the Chernoff information.
            chernoff_information(
                connection: $crate::capi::bregman_connection, theta_a: *const $T [$D],
                theta_b: *const $T [$D], out: *mut $T
            );
        }
        $crate::export_to_c!(@more $family $T $D $($more)*);
    };

    (@more $family:tt $T:ident $D:literal) => {};

    (@more $family:tt $T:ident $D:literal classes $N:literal $(, $($more:tt)*)?) => {
        $crate::export_to_c! { @functions $family [$T, $D, $N]
            /// The theta of positive probabilities or counts.
            probabilities_to_theta(probabilities: *const $T [$N], theta: *mut $T [$D]);
            /// Their eta.
            probabilities_to_eta(probabilities: *const $T [$N], eta: *mut $T [$D]);
            /// The probabilities at theta. They keep a rare last class, which 1 - sum(eta) loses.
            theta_to_probabilities(theta: *const $T [$D], probabilities: *mut $T [$N]);
            /// Their logarithms, also where they underflow.
            theta_to_log_probabilities(theta: *const $T [$D], log_probabilities: *mut $T [$N]);
            /// The probabilities at eta, which may lie on the boundary.
            eta_to_probabilities(eta: *const $T [$D], probabilities: *mut $T [$N]);
        }
        $crate::export_to_c!(@more $family $T $D $($($more)*)?);
    };

    (@more $family:tt $T:ident $D:literal triangles $(, $($more:tt)*)?) => {
        $crate::export_to_c! { @functions $family [$T, $D]
            /// The angles at p, q and r in radians, each in the metric at its vertex. Bits 0, 1 and 2 of
            /// dual_edges make pq, qr and rp dual geodesics.
            triangle_angles(
                theta_p: *const $T [$D], theta_q: *const $T [$D], theta_r: *const $T [$D],
                dual_edges: u32, angles: *mut $T [3]
            );
            /// Their sum, less pi.
            triangle_angle_excess(
                theta_p: *const $T [$D], theta_q: *const $T [$D], theta_r: *const $T [$D],
                dual_edges: u32, out: *mut $T
            );
            /// The r that gives pqr right angles at p and at q, with primal edges. If there is none,
            /// BREGMAN_ERROR_PARALLEL_FLATS or BREGMAN_ERROR_NO_SOLUTION.
            two_right_angles(theta_p: *const $T [$D], theta_q: *const $T [$D], theta_r: *mut $T [$D]);
            /// The same with edges of either kind.
            two_right_angles_along(
                connection: $crate::capi::bregman_connection, theta_p: *const $T [$D],
                theta_q: *const $T [$D], theta_r: *mut $T [$D]
            );
            /// The r other than q at which both dual Pythagorean theorems hold, with the right angle at q.
            both_pythagoras(theta_p: *const $T [$D], theta_q: *const $T [$D], theta_r: *mut $T [$D]);
        }
        $crate::export_to_c!(@more $family $T $D $($($more)*)?);
    };

    (@more $family:tt $T:ident $D:literal three_right_angles) => {
        $crate::export_to_c! { @functions $family [$T, $D]
            /// The q', found by a search from q, and the r that give p q' r three right angles.
            three_right_angles(
                theta_p: *const $T [$D], theta_q: *const $T [$D], theta_q_moved: *mut $T [$D],
                theta_r: *mut $T [$D]
            );
        }
    };

    (@functions $family:tt $generics:tt $($(#[$doc:meta])* $function:ident $parameters:tt;)*) => {
        $($crate::export_to_c!(@function $family $generics $(#[$doc])* $function $parameters);)*
    };

    (
        @function [$name:ident $T:ident $generator:expr] [$($generics:tt)*] $(#[$doc:meta])*
        $function:ident($($parameter:ident: $type:ty $([$length:literal])?),*)
    ) => {
        $(#[$doc])*
        // The list cannot end in a comma, so it ends in a parameter that does not exist.
        #[doc = concat!(
            " cbindgen:ptrs-as-arrays=[", $($("[", stringify!($parameter), ";", $length, "],",)?)*
            "[none;0]]"
        )]
        #[unsafe(export_name = concat!(stringify!($name), "_", stringify!($function), "_", stringify!($T)))]
        pub unsafe extern "C" fn $function($($parameter: $type),*) -> $crate::capi::bregman_status {
            let (generator, call) = (&$generator, $crate::capi::fixed_calls::$function::<$($generics)*>);
            // SAFETY: the caller keeps the rules of bregman.h.
            unsafe { call(generator, $($parameter),*) }
        }
    };
}
