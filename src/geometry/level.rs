//! A point of this precision that is as far from one end of a short geodesic as from the other.

use super::chernoff::unevenness;
use super::polish::{Freedom, polish, solved};
use super::tolerance;
use crate::generator::Vector;
use crate::{Convex, Coordinates, Error, Float, Result};

/// The most steps of a walk each way. They move a coordinate by under the solvers' tolerance.
const STEPS: usize = 512;

/// A point beside `x` whose two `gaps` agree. `chord` joins the ends.
///
/// When those are 10⁴ ulps apart, an ulp of x changes the balance by ten tolerances, so most
/// neighbours fail. But the points that are level form a line, and some points of the grid lie
/// closer to it than others. So one coordinate walks an ulp at a time, and another follows the line
/// as well as it can. A walk ends when it has raised the divergences by 1%.
#[cold]
#[inline(never)]
pub fn level<P: Coordinates>(
    g: &impl Convex<P>,
    x: P,
    chord: &P,
    gaps: &impl Fn(&P) -> [P::Real; 2],
) -> Result<P> {
    if let Ok(x) = polish(g, x.clone(), Freedom::Slight, |x| [unevenness(gaps(x))]) {
        return Ok(x);
    }
    let [from_a, from_b] = gaps(&x);
    let (start, most) = (
        unevenness([from_a, from_b]),
        (from_a + from_b) * Float::of(1.01),
    );
    // The unevenness, and whether the point is still near enough.
    let measure = |x: &P| {
        let gaps = if x.is_finite() && g.contains(x) {
            gaps(x)
        } else {
            [P::Real::NAN; 2]
        };
        (unevenness(gaps), gaps[0] + gaps[1] <= most)
    };
    // For a coordinate: the least step that is worth taking, and the slope of the unevenness.
    let survey = |i: usize| {
        let (at, span) = (coordinate(&x, i), coordinate(chord, i).abs());
        let step = (at.abs() * P::Real::EPSILON * Float::of(0.75))
            .max(span * tolerance() / Float::of(64.0));
        let probe = moved(x.clone(), i, step * Float::of(8.0));
        (
            step,
            (measure(&probe).0 - start) / (coordinate(&probe, i) - at),
        )
    };

    let dimension = x.values().len();
    for walker in 0..if dimension > 1 { dimension.min(4) } else { 0 } {
        let follower = if walker + 1 < dimension {
            walker + 1
        } else {
            0
        };
        let ((step, slope), (_, follower_slope)) = (survey(walker), survey(follower));
        let mut fronts = [step, -step].map(|step| Some((x.clone(), start, step)));
        for _ in 0..STEPS {
            for front in &mut fronts {
                let Some((point, uneven, step)) = front.take() else {
                    continue;
                };
                let before = coordinate(&point, walker);
                let point = moved(point, walker, step);
                let expected = uneven + slope * (coordinate(&point, walker) - before);
                let point = moved(point, follower, -expected / follower_slope);
                match measure(&point) {
                    (uneven, true) if solved(&[uneven]) => return Ok(point),
                    (uneven, true) => *front = Some((point, uneven, step)),
                    (_, false) => {}
                }
            }
        }
    }
    Err(Error::Unrepresentable)
}

fn coordinate<P: Coordinates>(x: &P, i: usize) -> P::Real {
    x.values().get(i).copied().unwrap_or_default()
}

fn moved<P: Coordinates>(x: P, i: usize, by: P::Real) -> P {
    let axis = x.axis(i);
    x.plus(by, &axis)
}
