#include "backends/nvidia/ptx/ptx.hpp"

namespace clembed::generator {
namespace {

// The result points into `ptx`. It is empty if the directive is missing.
std::string_view first_argument(std::string_view ptx, std::string_view directive) {
    while (!ptx.empty()) {
        const std::string_view line = trim(take_until(ptx, '\n'));
        if (starts_with(line, directive)) {
            const std::string_view arguments = trim(line.substr(directive.size()));
            return arguments.substr(0, arguments.find_first_of(", \t"));
        }
    }
    return {};
}

// The driver ends its PTX with a NUL, which ptxas does not take.
std::string with_argument(std::string_view ptx, std::string_view directive, std::string_view value) {
    ptx = ptx.substr(0, ptx.find('\0'));
    std::string text(ptx);
    if (const std::string_view old = first_argument(ptx, directive); !old.empty())
        text.replace(static_cast<std::size_t>(old.data() - ptx.data()), old.size(), value);
    return text;
}

} // namespace

std::string ptx_directive(std::string_view ptx, std::string_view directive) {
    return std::string(first_argument(ptx, directive));
}

Strings ptx_words(std::string_view line) {
    std::string spaced(line);
    for (char& c : spaced)
        c = contains("\t,;[]", std::string_view(&c, 1)) ? ' ' : c;
    return split(spaced, ' ');
}

std::string ptx_version_text(std::uint32_t version) {
    return cat({decimal(version / 10), ".", decimal(version % 10)});
}

// Also removes the pragma `used_bytes_mask`, an optimisation hint that assemblers refuse before version 8.3.
std::string with_ptx_version(std::string_view ptx, std::uint32_t version) {
    std::string text = with_argument(ptx, ".version", ptx_version_text(version));
    for (std::size_t at = 0; version < 83 && (at = text.find(".pragma \"used_bytes_mask ", at)) != text.npos;)
        text.erase(at, text.find('\n', at) - at);
    return text;
}

std::string with_ptx_target(std::string_view ptx, std::uint32_t capability) {
    return with_argument(ptx, ".target", "sm_" + decimal(capability));
}

bool calls_printf(std::string_view ptx) {
    return contains(ptx, "vprintf");
}

bool computes_with_halfs(std::string_view ptx) {
    for (std::size_t at = 0; (at = ptx.find(".f16", at)) != ptx.npos; ++at) {
        const std::size_t start = ptx.find_last_of(" \t\n{", at) + 1;
        if (start != at && ptx.substr(start, 4) != "cvt.")
            return true;
    }
    return false;
}

bool can_spin(std::string_view ptx) {
    return contains(ptx, "atom.") || contains(ptx, ".volatile") || contains(ptx, ".acquire") ||
           contains(ptx, ".relaxed");
}

bool is_safe_on_later_gpus(std::string_view ptx, std::uint32_t target) {
    return target >= 70 || !can_spin(ptx);
}

std::string without_routine_warnings(std::string_view log) {
    std::string kept;
    while (!log.empty())
        if (const std::string_view line = take_until(log, '\n');
            !contains(line, "is a kernel, so overriding noinline attribute"))
            kept += cat({line, "\n"});
    return std::string(trim(kept));
}

} // namespace clembed::generator
