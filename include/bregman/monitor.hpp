// Part of bregman.hpp: the monitor. T is float, double or uint32_t.

namespace detail {
template <class T, class F32, class F64, class U32>
using ByPower =
    typename std::conditional<std::is_same<T, uint32_t>::value, U32, Either<T, F32, F64>>::type;
} // namespace detail

template <class T>
using Reading = detail::ByPower<T, bregman_reading_f32, bregman_reading_f64, bregman_reading_u32>;
using Progress = bregman_progress;
using Gain = bregman_gain;

#define BREGMAN_MONITORS(name) BREGMAN_REALS(name) BREGMAN_FOR(name, u32)
BREGMAN_MONITORS(monitor_init)
BREGMAN_MONITORS(monitor_init_regimes)
BREGMAN_MONITORS(monitor_set_sensitivity)
BREGMAN_MONITORS(monitor_set_gain)
BREGMAN_MONITORS(monitor_learn)
BREGMAN_MONITORS(monitor_progress)
BREGMAN_MONITORS(monitor_update)
BREGMAN_MONITORS(monitor_reset)
BREGMAN_MONITORS(monitor_top_bins)
BREGMAN_MONITORS(monitor_save)
BREGMAN_MONITORS(monitor_load)
BREGMAN_REALS(monitor_restore)
#undef BREGMAN_MONITORS

/// The forms with an exponent are for uint32_t, where the others take it as 0.
template <class T, size_t N, size_t Regimes = BREGMAN_DEFAULT_REGIMES>
class Monitor : detail::Pinned {
    detail::ByPower<T, bregman_monitor_f32, bregman_monitor_f64, bregman_monitor_u32> monitor_{};
    Vector<T, BREGMAN_MONITOR_STORAGE_LENGTH_FOR(N, Regimes)> storage_{};

    using IsInteger = typename std::is_integral<T>::type;
    using Integer = std::true_type;
    using Float = std::false_type;

    template <class... Floor> Status start(Floor... floor) {
        return monitor_init_regimes(&monitor_, floor..., BREGMAN_N,
                                    detail::length<Regimes, BREGMAN_MAX_REGIMES>(), storage_.data(),
                                    storage_.size());
    }
    Status init(Integer, T floor) { return init(floor, 0); }
    Status init(Float, T floor) { return start(floor); }
    Status learn(Integer, In<T, N> frame) { return learn(frame, 0); }
    Status learn(Float, In<T, N> frame) { return monitor_learn(&monitor_, frame.data()); }
    Status update(Integer, In<T, N> frame, Reading<T> *out) { return update(frame, 0, out); }
    Status update(Float, In<T, N> frame, Reading<T> *out) {
        return monitor_update(&monitor_, frame.data(), out);
    }

public:
    /// Room for any model that this monitor saves.
    using Model = Vector<uint8_t, BREGMAN_MONITOR_MODEL_LENGTH_FOR(N, Regimes)>;
    /// An element of `top_bins`.
    using Bin = detail::ByPower<T, bregman_match_f32, bregman_match_f64, bregman_match_u32>;

    Status init(T noise_floor) { return init(IsInteger(), noise_floor); }
    Status init(T floor_level, int32_t floor_exponent) { return start(floor_level, floor_exponent); }
    Status set_sensitivity(uint32_t percent) { return monitor_set_sensitivity(&monitor_, percent); }
    Status set_gain(Gain gain) { return monitor_set_gain(&monitor_, gain); }

    Status learn(In<T, N> frame) { return learn(IsInteger(), frame); }
    Status learn(In<T, N> frame, int32_t exponent) {
        return monitor_learn(&monitor_, frame.data(), exponent);
    }
    Status progress(Progress *out) const { return monitor_progress(&monitor_, out); }

    Status update(In<T, N> frame, Reading<T> *out) { return update(IsInteger(), frame, out); }
    Status update(In<T, N> frame, int32_t exponent, Reading<T> *out) {
        return monitor_update(&monitor_, frame.data(), exponent, out);
    }
    Status reset() { return monitor_reset(&monitor_); }
    template <size_t K> Status top_bins(Vector<Bin, K> &bins) const {
        return monitor_top_bins(&monitor_, detail::length<K, N>(), bins.data());
    }

    Status save(Model &model, size_t *length) const {
        return monitor_save(&monitor_, model.data(), model.size(), length);
    }
    Status load(const uint8_t *model, size_t length) {
        return monitor_load(&monitor_, model, length);
    }
    template <size_t Length> Status load(In<uint8_t, Length> model) {
        return load(model.data(), Length);
    }
    Status restore(In<T, N> baseline, const Vector<T, 3> &calibration) {
        return monitor_restore(&monitor_, baseline.data(), calibration.data());
    }
};
