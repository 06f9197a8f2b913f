//! One type for every generator, so that the solvers are compiled once for each dimension.

use bregman::{Convex, Eta, Float, Generator, Theta};

#[derive(Clone, Copy)]
pub struct Erased<'a, T: Float, const D: usize> {
    f: &'a dyn Convex<Theta<T, D>>,
    g: &'a dyn Convex<Eta<T, D>>,
}

impl<'a, T: Float, const D: usize> Erased<'a, T, D> {
    pub fn new(generator: &'a impl Generator<Theta<T, D>>) -> Self {
        Self {
            f: generator,
            g: generator,
        }
    }
}

macro_rules! forward {
    ($field:ident, $P:ty, $Dual:ty) => {
        impl<T: Float, const D: usize> Convex<$P> for Erased<'_, T, D> {
            forward! { @each $field
                contains(x: &$P) -> bool;
                value(x: &$P) -> T;
                gradient(x: &$P) -> $Dual;
                curvature(x: &$P, gradient: &$Dual, v: &$P) -> $Dual;
                gap(a: &$P, b: &$P) -> T;
                reach(x: &$P, v: &$P) -> T;
                gradient_change(from: &$P, gradient: &$Dual, to: &$P) -> $Dual;
                chord(from: &$P, to: &$P) -> $P;
                align(x: &$P, v: $P) -> $P;
                normal(from: &$P, to: &$P) -> $Dual;
                raised(x: &$P, anchor: &$P, share: T) -> Option<$P>;
            }
        }
    };
    (@each $field:ident $($method:ident($($name:ident: $type:ty),*) -> $output:ty;)*) => {
        $(fn $method(&self, $($name: $type),*) -> $output {
            self.$field.$method($($name),*)
        })*
    };
}

forward!(f, Theta<T, D>, Eta<T, D>);
forward!(g, Eta<T, D>, Theta<T, D>);

impl<T: Float, const D: usize> Generator<Theta<T, D>> for Erased<'_, T, D> {}
