#include "backends/nvidia/clang/opaque_arguments.hpp"

#include "backends/common/backend.hpp"
#include "backends/nvidia/ptx/ptx.hpp"
#include "system/fill.hpp"

#include <array>
#include <set>

namespace clembed::generator {
namespace {

constexpr std::string_view sampler_prefix = "__clembed_sampler_"; // As in built_ins/images.cl.

// One line of PTX, as its words.
struct PtxLine {
    std::string text;
    Strings words;

    explicit PtxLine(std::string_view line) : text(line), words(ptx_words(line)) {}
};

class OpaqueTypes {
public:
    explicit OpaqueTypes(const OpaqueArguments& arguments) : arguments_(arguments) {}

    // Declares the function's images and samplers with their opaque types. In texture instructions it also
    // replaces a register by the name of the handle in it, since ptxas makes faster code if it sees which
    // sampler is used.
    std::string rewrite_function(std::string_view function) {
        std::vector<PtxLine> lines;
        handles_.clear();
        while (!function.empty())
            note(lines.emplace_back(take_until(function, '\n')));
        std::string result;
        for (PtxLine& line : lines) {
            if (!line.words.empty() &&
                has_word("tex txq suq sust", line.words[0].substr(0, line.words[0].find('.'))))
                name_handles(line);
            result.append(line.text).append("\n");
        }
        return result;
    }

    std::string sampler_declarations() const {
        std::string text;
        for (const std::uint32_t bits : samplers_)
            text += sampler_declaration(bits);
        return text;
    }

private:
    void note(PtxLine& line) {
        const Strings& words = line.words;
        if (words.size() < 3)
            return;
        const auto argument = arguments_.find(words.back());
        const bool is_argument = argument != arguments_.end();
        const bool is_sampler = starts_with(words.back(), sampler_prefix);
        if (is_sampler)
            samplers_.insert(leading_number(words.back().substr(sampler_prefix.size())));
        if (is_argument && words[0] == ".param")
            line.text =
                cat({"\t.param ", argument->second, " ", words.back(), ends_with(line.text, ",") ? "," : ""});
        else if (is_argument)
            line.text = cat({"\tmov.u64 ", words[1], ", ", words.back(), ";"});

        // A register that is assigned twice may hold either value, so it keeps its own name.
        const bool is_use = starts_with(words[0], "sust.");
        if (!is_use &&
            !handles_.emplace(words[1], is_argument || is_sampler ? words.back() : words[1]).second)
            handles_[words[1]] = words[1];
    }

    void name_handles(PtxLine& line) const {
        for (const std::string& word : line.words)
            if (const auto handle = handles_.find(word); handle != handles_.end())
                for (const char* end : {",", "]"})
                    line.text = replace_all(line.text, word + end, handle->second + end);
    }

    const OpaqueArguments& arguments_;
    std::set<std::uint32_t> samplers_;
    std::map<std::string, std::string> handles_; ///< For each register, the name to write in its place.
};

} // namespace

OpaqueArguments opaque_arguments(const std::vector<KernelFacts>& kernels) {
    OpaqueArguments arguments;
    for (const KernelFacts& kernel : kernels) {
        for (std::size_t i = 0; i < kernel.base_types.size(); ++i) {
            const std::string name = cat({kernel.name, "_param_", decimal(i)});
            if (kernel.base_types[i] == "sampler_t")
                arguments[name] = ".samplerref";
            else if (kernel.accesses.at(i) != "none")
                arguments[name] = kernel.accesses[i] == "read_only" ? ".texref" : ".surfref";
        }
    }
    return arguments;
}

std::string sampler_declaration(std::uint32_t bits) {
    constexpr std::uint32_t normalized = 0x1;
    constexpr std::uint32_t addressing = 0xE;
    constexpr std::uint32_t linear = 0x20;
    // NVIDIA's compiler treats CLK_ADDRESS_NONE, the first entry, as CLK_ADDRESS_REPEAT.
    constexpr std::array<std::string_view, 5> modes{"wrap", "clamp_to_edge", "clamp_to_border", "wrap",
                                                    "mirror"};
    if (bits == 0)
        throw Unsupported("a sampler's constant is not made of one CLK_ADDRESS_ and one CLK_FILTER_ mode");
    return fill(
        ".global .samplerref {name} = {{ addr_mode_0 = {mode}, addr_mode_1 = {mode}, addr_mode_2 = {mode}, "
        "filter_mode = {filter}{coordinates} }};\n",
        {{"name", cat({sampler_prefix, decimal(bits)})},
         {"mode", modes.at((bits & addressing) / 2)},
         {"filter", (bits & linear) != 0 ? "linear" : "nearest"},
         {"coordinates", (bits & normalized) != 0 ? "" : ", force_unnormalized_coords = 1"}});
}

std::string with_opaque_types(std::string_view ptx, const OpaqueArguments& arguments) {
    if (arguments.empty())
        return std::string(ptx);
    constexpr std::string_view function_end = "\n}\n";
    constexpr std::string_view header_end = ".address_size 64\n";
    OpaqueTypes types(arguments);
    std::string result;
    while (!ptx.empty()) {
        const std::size_t end = ptx.find(function_end);
        const std::size_t size = end == ptx.npos ? ptx.size() : end + function_end.size();
        result += types.rewrite_function(ptx.substr(0, size));
        ptx.remove_prefix(size);
    }
    return result.insert(result.find(header_end) + header_end.size(), types.sampler_declarations());
}

} // namespace clembed::generator
