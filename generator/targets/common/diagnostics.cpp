#include "targets/common/diagnostics.hpp"

#include "core/text/reserved_names.hpp"

#include <set>

namespace clembed::generator {
namespace {

// Parts of clang's messages, between bars.
constexpr std::string_view signs_of_a_gap =
    "unknown argument|invalid value '|invalid target ID|unknown target CPU|device library| support|in asm|"
    " requires cl_|'half' is not allowed| 'intel_| 'amd_| 'arm_| 'sub_group_| 'get_sub_group_";

std::string first_error(std::string_view log) {
    while (!log.empty()) {
        const std::string_view line = take_until(log, '\n');
        if (const std::size_t at = line.find("error: "); at != line.npos)
            return std::string(line.substr(at + 7));
    }
    return {};
}

std::string listed(const std::set<std::string>& names) {
    return join(Strings(names.begin(), names.end()), ", ");
}

} // namespace

std::string plain_name(std::string_view symbol) {
    const std::size_t start = symbol.find_first_not_of("0123456789", 2);
    if (!starts_with(symbol, "_Z") || start == 2 || start == symbol.npos)
        return std::string(symbol);
    return std::string(symbol.substr(start, leading_number(symbol.substr(2))));
}

void reject_text(std::string_view tool, const std::string& log) {
    const std::string error = first_error(log);
    for (const std::string& sign : split(signs_of_a_gap, '|'))
        if (contains(error, sign))
            throw Unsupported(cat({tool, " cannot compile it for this target: ", error}), log);
    throw Error(CL_BUILD_PROGRAM_FAILURE, cat({tool, " rejected it"}), log);
}

void require_defined(const Strings& symbols) {
    std::set<std::string> own;
    for (const std::string& symbol : symbols)
        if (!starts_with(symbol, "llvm.") && !is_reserved(plain_name(symbol)))
            own.insert(plain_name(symbol));
    if (!own.empty())
        fail(CL_LINK_PROGRAM_FAILURE, {"declared and called, but not defined: ", listed(own)});
}

void require_built_ins(const Strings& symbols, std::string_view library) {
    std::set<std::string> missing;
    for (const std::string& symbol : symbols)
        if (!starts_with(symbol, "llvm."))
            missing.insert(symbol == "__translate_sampler_initializer" ? "samplers" : plain_name(symbol));
    if (!missing.empty())
        throw Unsupported(cat({library, " lacks these built-in functions: ", listed(missing),
                               ". Capture a pack on the device, and embed it with PREBUILT"}));
}

} // namespace clembed::generator
