// Part of bregman.hpp: the monitor.

template <class T> using Reading = detail::Either<T, bregman_reading_f32, bregman_reading_f64>;

BREGMAN_REALS(monitor_init)
BREGMAN_REALS(monitor_learn)
BREGMAN_REALS(monitor_update)
BREGMAN_REALS(monitor_reset)
BREGMAN_REALS(monitor_top_bins)
BREGMAN_REALS(monitor_save)
BREGMAN_REALS(monitor_restore)

template <class T, size_t N> class Monitor : detail::Pinned {
    detail::Either<T, bregman_monitor_f32, bregman_monitor_f64> monitor_{};
    Vector<T, BREGMAN_MONITOR_STORAGE_LENGTH(N)> storage_{};

public:
    Status init(T noise_floor) {
        return monitor_init(&monitor_, noise_floor, BREGMAN_N, storage_.data(), storage_.size());
    }
    Status learn(In<T, N> frame) { return monitor_learn(&monitor_, frame.data()); }
    Status update(In<T, N> frame, Reading<T> *reading) {
        return monitor_update(&monitor_, frame.data(), reading);
    }
    Status reset() { return monitor_reset(&monitor_); }
    template <size_t K> Status top_bins(Vector<Match<T>, K> &bins) const {
        return monitor_top_bins(&monitor_, detail::length<K, N>(), bins.data());
    }
    Status save(Out<T, N> baseline, Vector<T, 3> &calibration) const {
        return monitor_save(&monitor_, baseline.data(), calibration.data());
    }
    Status restore(In<T, N> baseline, const Vector<T, 3> &calibration) {
        return monitor_restore(&monitor_, baseline.data(), calibration.data());
    }
};
