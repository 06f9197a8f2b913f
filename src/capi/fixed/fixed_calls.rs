//! What each function of [`export_to_c!`](crate::export_to_c) does: pointer checks, then one call.
//!
//! Inputs are copied first and outputs written last, so any of them may overlap.

use crate::capi::connection::{bregman_connection, connection};
use crate::capi::pointer::{check, input, status};
use crate::capi::status::{BREGMAN_OK, bregman_status};
use crate::geometry::engine::{careful_apex, careful_flat, meet, ordinary_flat, project_rows};
use crate::geometry::{self, Connection, Flat, Triangle};
use crate::math::cold;
use crate::{
    Classes, Convex, Coordinates, Dual, Error, Eta, Float, Generator, Multinoulli, Result, Theta,
};

/// The most flats in one projection.
const MOST_FLATS: usize = 16;

/// Defines each call from its parameters, its outputs, and an expression that gives those as a tuple.
/// A pointer with `as` after it is read as that type, and an output is written as its type.
///
/// A call may have a first try, which gives an `Option`. It is then a leaf that keeps everything in
/// registers, and it jumps to a second function for all that is rare, errors included.
macro_rules! calls {
    (
        $generics:tt $g:ident: $generator:ty, $bounds:tt;
        $($name:ident $parameters:tt -> $outputs:tt = $body:expr $(, first $first:expr)?;)*
    ) => {
        $(calls!(@one $generics $g: $generator, $bounds $name $parameters -> $outputs = $body, [$($first)?]);)*
    };
    (
        @one [$($generics:tt)*] $g:ident: $generator:ty, [$($bounds:tt)*]
        $name:ident($($parameter:ident: $type:ty $(as $input:ty)?),*) -> ($($out:ident: $output:ty),*)
        = $body:expr, $first:tt
    ) => {
        #[inline(always)]
        pub unsafe fn $name<$($generics)*>($g: &$generator, $($parameter: $type,)* $($out: *mut T),*) -> bregman_status
        where
            $($bounds)*
        {
            #[inline(never)]
            unsafe fn rest<$($generics)*>($($parameter: $type,)* $($out: *mut T,)* $g: &$generator) -> bregman_status
            where
                $($bounds)*
            {
                status(|| calls!(@run [$($parameter $($input)?,)*] [$($out $output,)*] $body))
            }

            if always(#[inline(always)] || calls!(@first $first [$($parameter $($input)?,)*] [$($out $output,)*])).is_ok() {
                return BREGMAN_OK;
            }
            cold();
            // SAFETY: the caller's promise is the same.
            unsafe { calls!(@rest rest [$($generics)*] ($($parameter,)* $($out,)* $g)) }
        }
    };
    (@rest $rest:ident [T: Float, $(const $size:ident: usize),*] $arguments:tt) => {
        $rest::<T, $($size),*> $arguments
    };
    (@first [] $parameters:tt $outputs:tt) => { Err::<(), _>(Error::NoSolution) };
    (@first [$first:expr] $parameters:tt $outputs:tt) => {
        calls!(@run $parameters $outputs $first.ok_or(Error::NoSolution)?)
    };
    (@run [$($parameter:ident $($input:ty)?,)*] [$($out:ident $output:ty,)*] $outputs:expr) => {{
        $(check($out, 1)?;)*
        // SAFETY: the caller vouches for any pointer that is not null.
        $($(let $parameter: $input = unsafe { read($parameter)? };)?)*
        let places = ($($out.cast::<$output>(),)*);
        let ($($out,)*) = $outputs;
        // SAFETY: likewise.
        unsafe { calls!(@write places $($out)*) };
        Result::Ok(())
    }};
    (@write $places:ident $first:ident $($second:ident)?) => {{
        $places.0.write($first.into());
        $($places.1.write($second.into());)?
    }};
}

#[inline(always)]
fn always<R>(call: impl FnOnce() -> R) -> R {
    call()
}

/// The result of a call, if its points are ordinary. The compiler then drops the call's other paths.
macro_rules! if_ordinary {
    ($g:ident, $($x:ident),+ => $call:expr) => {
        if $($g.is_ordinary(&$x))&+ { $call.ok().map(|result| (result,)) } else { None }
    };
}

/// A copy of the `N` numbers at `data`.
#[inline(always)]
unsafe fn read<T: Float, const N: usize, P: From<[T; N]>>(data: *const T) -> Result<P> {
    check(data, 1)?;
    // SAFETY: `data` is not null, so the caller vouches for it.
    Ok(unsafe { data.cast::<[T; N]>().read() }.into())
}

calls! {
    [T: Float, const D: usize] g: impl Generator<Theta<T, D>>, [];

    potential(x: *const T as Theta<T, D>) -> (out: T) = (g.potential(&x)?,),
        first if_ordinary!(g, x => g.potential(&x));
    dual_potential(x: *const T as Eta<T, D>) -> (out: T) = (Dual(g).potential(&x)?,),
        first if_ordinary!(g, x => Dual(g).potential(&x));
    divergence(a: *const T as Theta<T, D>, b: *const T as Theta<T, D>) -> (out: T) =
        (g.divergence(&a, &b)?,),
        first if_ordinary!(g, a, b => g.divergence(&a, &b));
    dual_divergence(a: *const T as Eta<T, D>, b: *const T as Eta<T, D>) -> (out: T) =
        (Dual(g).divergence(&a, &b)?,),
        first if_ordinary!(g, a, b => Dual(g).divergence(&a, &b));
    theta_to_eta(x: *const T as Theta<T, D>) -> (out: [T; D]) = (g.theta_to_eta(&x)?,),
        first if_ordinary!(g, x => g.theta_to_eta(&x));
    eta_to_theta(x: *const T as Eta<T, D>) -> (out: [T; D]) = (g.eta_to_theta(&x)?,),
        first if_ordinary!(g, x => g.eta_to_theta(&x));
    hessian(x: *const T as Theta<T, D>) -> (out: [[T; D]; D]) = (g.hessian::<D>(&x)?,),
        first if_ordinary!(g, x => g.hessian::<D>(&x));
    dual_hessian(x: *const T as Eta<T, D>) -> (out: [[T; D]; D]) = (Dual(g).hessian::<D>(&x)?,);

    right_angle_flat(p: *const T as Theta<T, D>, q: *const T as Theta<T, D>)
        -> (normal: [T; D], offset: T) = equation::<_, D>(careful_flat(g, &p, &q)?),
        first ordinary_flat(g, &p, &q).map(equation::<_, D>);
    right_angle_flat_along(
        kind: bregman_connection, p: *const T as Theta<T, D>, q: *const T as Theta<T, D>
    ) -> (normal: [T; D], offset: T) = match connection(kind)? {
        Connection::Primal => equation::<_, D>(geometry::right_angle_flat(g, &p, &q)?),
        Connection::Dual => equation::<_, D>(geometry::dual_right_angle_flat(g, &p, &q)?),
    };
    bisector(kind: bregman_connection, a: *const T as Theta<T, D>, b: *const T as Theta<T, D>)
        -> (normal: [T; D], offset: T) = match connection(kind)? {
        Connection::Primal => equation::<_, D>(geometry::bisector(g, &a, &b)?),
        Connection::Dual => equation::<_, D>(geometry::dual_bisector(g, &a, &b)?),
    };

    geodesic_point(
        kind: bregman_connection, a: *const T as Theta<T, D>, b: *const T as Theta<T, D>, t: T
    ) -> (out: [T; D]) = (connection(kind)?.geodesic_point(g, &a, &b, t)?,);
    geodesic_tangent(
        kind: bregman_connection, a: *const T as Theta<T, D>, b: *const T as Theta<T, D>, t: T
    ) -> (out: [T; D]) = (connection(kind)?.geodesic_tangent(g, &a, &b, t)?.theta(),);
    geodesic_range(kind: bregman_connection, a: *const T as Theta<T, D>, b: *const T as Theta<T, D>)
        -> (out: [T; 2]) = (connection(kind)?.geodesic_range(g, &a, &b)?,);

    project(
        kind: bregman_connection, y: *const T as Theta<T, D>, normals: *const T, offsets: *const T,
        count: usize
    ) -> (out: [T; D]) = {
        if count > MOST_FLATS {
            return Err(Error::TooManyConstraints);
        }
        // SAFETY: the caller vouches for `count` of each, and nothing is written until they are done with.
        let (normals, offsets) = unsafe { (input(normals.cast::<[T; D]>(), count)?, input(offsets, count)?) };
        let rows = normals.iter().map(<[T; D]>::as_slice).zip(offsets.iter().copied());
        (project_rows::<_, MOST_FLATS>(g, connection(kind)?, &y, rows)?,)
    };
    chernoff_point(kind: bregman_connection, a: *const T as Theta<T, D>, b: *const T as Theta<T, D>)
        -> (point: [T; D], alpha: T) = connection(kind)?.chernoff_point(g, &a, &b)?;
    chernoff_information(
        kind: bregman_connection, a: *const T as Theta<T, D>, b: *const T as Theta<T, D>
    ) -> (out: T) = (connection(kind)?.chernoff_information(g, &a, &b)?,);

    triangle_angles(
        p: *const T as Theta<T, D>, q: *const T as Theta<T, D>, r: *const T as Theta<T, D>, edges: u32
    ) -> (out: [T; 3]) = (triangle([p, q, r], edges)?.careful_angles(g)?,),
        first triangle([p, q, r], edges)?.ordinary_angles(g).map(|angles| (angles,));
    triangle_angle_excess(
        p: *const T as Theta<T, D>, q: *const T as Theta<T, D>, r: *const T as Theta<T, D>, edges: u32
    ) -> (out: T) = (triangle([p, q, r], edges)?.angle_excess(g)?,);
    two_right_angles(p: *const T as Theta<T, D>, q: *const T as Theta<T, D>) -> (out: [T; D]) =
        (careful_apex(g, &p, &q)?,),
        first meet(g, &p, &q).map(|r| (r,));
    two_right_angles_along(
        kind: bregman_connection, p: *const T as Theta<T, D>, q: *const T as Theta<T, D>
    ) -> (out: [T; D]) = (connection(kind)?.two_right_angles(g, &p, &q)?,);
    both_pythagoras(p: *const T as Theta<T, D>, q: *const T as Theta<T, D>) -> (out: [T; D]) =
        (geometry::both_pythagoras(g, &p, &q)?,);
    three_right_angles(p: *const T as Theta<T, D>, q: *const T as Theta<T, D>)
        -> (moved: [T; D], r: [T; D]) = geometry::three_right_angles(g, &p, &q)?;
}

calls! {
    [T: Float, const D: usize, const N: usize] g: Multinoulli<D>, [Multinoulli<D>: Classes<N>];

    probabilities_to_theta(p: *const T as [T; N]) -> (out: [T; D]) = (g.probabilities_to_theta(&p)?,);
    probabilities_to_eta(p: *const T as [T; N]) -> (out: [T; D]) = (g.probabilities_to_eta(&p)?,);
    theta_to_probabilities(x: *const T as Theta<T, D>) -> (out: [T; N]) =
        (g.theta_to_probabilities::<T, N>(&x)?,),
        first if_ordinary!(g, x => g.theta_to_probabilities::<T, N>(&x));
    theta_to_log_probabilities(x: *const T as Theta<T, D>) -> (out: [T; N]) =
        (g.theta_to_log_probabilities::<T, N>(&x)?,),
        first if_ordinary!(g, x => g.theta_to_log_probabilities::<T, N>(&x));
    eta_to_probabilities(x: *const T as Eta<T, D>) -> (out: [T; N]) =
        (g.eta_to_probabilities::<T, N>(&x)?,);
}

#[inline(always)]
fn equation<P, const D: usize>(flat: Flat<P>) -> ([P::Real; D], P::Real)
where
    P: Coordinates<Dual: Copy + Into<[P::Real; D]>>,
{
    ((*flat.normal()).into(), flat.offset())
}

/// Bits 0, 1 and 2 make pq, qr and rp dual geodesics.
#[inline(always)]
fn triangle<P>(vertices: [P; 3], dual_edges: u32) -> Result<Triangle<P>> {
    let edge = |bit: u32| connection(dual_edges >> bit & 1);
    match dual_edges {
        0..=0b111 => Ok(Triangle {
            vertices,
            edges: [edge(0)?, edge(1)?, edge(2)?],
        }),
        _ => Err(Error::UnknownConstant),
    }
}
