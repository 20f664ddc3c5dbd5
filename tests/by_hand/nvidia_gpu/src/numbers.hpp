// Inputs that are the same in every run: the values at which functions change their behaviour, then random
// ones.
#pragma once

#include <cmath>
#include <limits>
#include <random>
#include <vector>

template <typename T>
std::vector<T> special_floats() {
    using Limits = std::numeric_limits<T>;
    std::vector<T> values{Limits::quiet_NaN()};
    const T one = 1;
    for (const T size : {T(0),
                         Limits::denorm_min(),
                         Limits::min() / 3,
                         Limits::min(),
                         T(1e-20),
                         T(0.25),
                         std::nextafter(one / 2, T(0)),
                         T(0.5),
                         std::nextafter(one, T(0)),
                         one,
                         std::nextafter(one, T(2)),
                         T(1.5),
                         T(2),
                         T(2.5),
                         T(3),
                         T(M_PI),
                         T(88.5),
                         T(127.5),
                         T(256),
                         T(709.5),
                         T(65520),
                         T(8388607.5),
                         T(0x1p31),
                         T(0x1p32),
                         T(0x1p63),
                         T(1e30),
                         Limits::max(),
                         Limits::infinity()}) {
        values.push_back(size);
        values.push_back(-size);
    }
    return values;
}

/// Argument `position` of `count` calls. The first calls hold every pair of `special` in positions 0 and 1.
template <typename T, typename Random>
std::vector<T> argument_values(const std::vector<T>& special, size_t position, size_t count, Random random) {
    std::mt19937_64 dice(position);
    const size_t n = special.size();
    std::vector<T> values(count);
    for (size_t i = 0; i < count; ++i)
        values[i] = i >= n * n ? random(dice, i)
                               : special[position == 0   ? i % n
                                         : position == 1 ? i / n
                                                         : dice() % n];
    return values;
}

/// Of either sign. Calls take turns: below 1, below 16, below 256, and any exponent.
template <typename T>
std::vector<T> float_arguments(size_t position, size_t count) {
    return argument_values(special_floats<T>(), position, count, [](std::mt19937_64& dice, size_t call) {
        using Limits = std::numeric_limits<T>;
        const T fraction = std::uniform_real_distribution<T>(-1, 1)(dice);
        std::uniform_int_distribution<int> any(Limits::min_exponent - Limits::digits,
                                               Limits::max_exponent - 1);
        return std::ldexp(fraction, call % 4 < 3 ? static_cast<int>(call % 4) * 4 : any(dice));
    });
}
