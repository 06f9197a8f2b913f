//! The sets of functions that users link, and the limits on each.

use super::Row;
use super::budget::{KB, excess};

pub struct Job {
    pub name: &'static str,
    /// Its functions, then its tables.
    pub symbols: Vec<&'static str>,
    /// The most flash on the M4F and on the M0+, where there is a limit.
    limits: [Option<u64>; 2],
}

pub fn all() -> Vec<Job> {
    let job = |name, limits, symbols: &'static str| Job {
        name,
        symbols: symbols.split_whitespace().collect(),
        limits,
    };
    let mut released = job(
        "every `f32` and integer function of 0.1.0, with its manifolds and measures",
        [Some(128 * KB), None],
        "bregman_manifold_multinoulli bregman_manifold_itakura_saito bregman_manifold_extended_kl
         bregman_measure_kl bregman_measure_itakura_saito bregman_measure_extended_kl
         bregman_measure_reverse_kl bregman_measure_reverse_itakura_saito
         bregman_measure_reverse_extended_kl",
    );
    let functions = include_str!("../../../../tests/released/functions.txt").lines();
    released
        .symbols
        .splice(..0, functions.filter(|name| !name.ends_with("_f64")));
    vec![
        job("one score: `kl_f32`", [None; 2], "bregman_kl_f32"),
        job("one integer score: `kl_u16`", [None; 2], "bregman_kl_u16"),
        job(
            "a trinoulli triangle: two right angles, then the three angles",
            [None; 2],
            "bregman_trinoulli_two_right_angles_f32 bregman_trinoulli_triangle_angles_f32",
        ),
        job(
            "an Itakura–Saito codebook: init and nearest",
            [None; 2],
            "bregman_codebook_init_f32 bregman_codebook_nearest_f32 bregman_measure_itakura_saito",
        ),
        job(
            "KL codebooks, running centroids and k-means",
            [None; 2],
            "bregman_codebook_init_f32 bregman_codebook_nearest_f32 bregman_codebook_top_k_f32
             bregman_running_centroid_init_f32 bregman_running_centroid_add_f32
             bregman_running_centroid_mean_f32 bregman_k_means_f32 bregman_measure_kl",
        ),
        job(
            "the monitor in `f32`: init, learn and update",
            [Some(10 * KB), None],
            "bregman_monitor_init_f32 bregman_monitor_learn_f32 bregman_monitor_update_f32",
        ),
        job(
            "the monitor on integers: likewise",
            [None, Some(10 * KB)],
            "bregman_monitor_init_u32 bregman_monitor_learn_u32 bregman_monitor_update_u32",
        ),
        released,
    ]
}

impl Job {
    /// A line for each limit that it exceeds.
    pub fn excesses(&self, [m4f, _, m0, _]: &Row) -> Vec<String> {
        let costs = [("M4F flash", m4f.flash), ("M0+ flash", m0.flash)].into_iter();
        let over = |((what, bytes), most): (_, Option<u64>)| excess(self.name, what, bytes, most?);
        costs.zip(self.limits).filter_map(over).collect()
    }
}
