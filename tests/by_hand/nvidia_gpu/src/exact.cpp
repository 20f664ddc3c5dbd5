// The built-ins whose results OpenCL fixes to the bit.
#include "comparison.hpp"
#include "numbers.hpp"

#include <algorithm>

namespace {

constexpr size_t items = 4096;
constexpr size_t words_per_item = 256; // As in exact.cl.

std::vector<cl_ulong> integer_arguments(size_t position) {
    std::vector<cl_ulong> special{0, 1, 2, 3, 100};
    for (const unsigned bits : {7U, 8U, 15U, 16U, 24U, 31U, 32U, 53U, 63U})
        for (const cl_ulong value : {(1ULL << bits) - 1, 1ULL << bits, (1ULL << bits) + 1})
            special.push_back(value);
    for (const size_t positives = special.size(), i = 1; special.size() < 2 * positives - 1;)
        special.push_back(0 - special[special.size() - positives + i]);
    return argument_values(special, position, items,
                           [](std::mt19937_64& dice, size_t /*call*/) -> cl_ulong { return dice(); });
}

template <typename Make>
Buffer three_arguments(Make make) {
    auto all = make(0);
    for (const size_t position : {1, 2}) {
        const auto more = make(position);
        all.insert(all.end(), more.begin(), more.end());
    }
    return {bytes_of(all)};
}

// Names the result and the item, which say which call and which arguments.
std::string differing_results(const Both<Bytes>& results) {
    const auto source = values_of<cl_ulong>(results.source);
    const auto binary = values_of<cl_ulong>(results.binary);
    std::string text;
    for (size_t slot = 0; slot < words_per_item; ++slot) {
        size_t count = 0;
        for (size_t i = slot; i < source.size(); i += words_per_item)
            if (source[i] != binary[i] && count++ == 0)
                text += "\n  result " + std::to_string(slot) + " of item " +
                        std::to_string(i / words_per_item) + " is " + std::to_string(binary[i]) + ", not " +
                        std::to_string(source[i]);
        if (count > 1)
            text += ", and " + std::to_string(count - 1) + " more items differ";
    }
    return text;
}

std::string wrong_saturation(const Both<Bytes>& results) {
    __extension__ using Wide = __int128;
    const auto words = values_of<cl_long>(results.binary);
    for (size_t i = 0; i < words.size(); i += words_per_item)
        if (words[i] !=
            std::clamp<Wide>(Wide{words[i + 1]} * words[i + 2] + words[i + 3], CL_LONG_MIN, CL_LONG_MAX))
            return "item " + std::to_string(i / words_per_item) + " is " + std::to_string(words[i]);
    return {};
}

} // namespace

void compare_exact(Comparison& comparison) {
    const std::vector<Argument> arguments{
        Buffer{zeros(items * words_per_item * sizeof(cl_ulong)), true}, three_arguments(integer_arguments),
        three_arguments([](size_t position) { return float_arguments<float>(position, items); }),
        three_arguments([](size_t position) { return float_arguments<double>(position, items); })};
    for (const char* program : {"exact.cl", "groups.cl"}) {
        comparison.open(comparison.settings().tests / "by_hand/nvidia_gpu/kernels" / program);
        for (const std::string& kernel : comparison.kernel_names())
            comparison.compare({kernel, arguments, {items, 1, 1}, {64, 1, 1}},
                               kernel == "mad_sat_long" ? wrong_saturation : differing_results);
    }
    comparison.compare({"place", arguments, {8, 6, 4}, {4, 3, 2}, {5, 70, 900}}, differing_results,
                       "with offsets");
    // NVIDIA's driver splits a grid with more than 65,535 groups in y.
    comparison.compare({"place", arguments, {1, 66000, 1}, {1, 1, 1}, {0, 3, 0}}, differing_results, "split");
}
