#include "backends/common/diagnostics.hpp"

#include "backends/common/missing_feature.hpp"

#include <set>

namespace clembed::generator {
namespace {

constexpr std::string_view error_mark = "error: ";

bool starts_diagnostic(std::string_view line) {
    const std::string lower = lower_case(line);
    return contains(lower, "warning:") || contains(lower, "warning :") || contains(lower, ": note: ");
}

// The line under an excerpt, as in "   ~^~~".
bool points_at_source(std::string_view line) {
    return contains(line, "^") && line.find_first_not_of(" ~^") == line.npos;
}

// It compiles only if the compiler defines none of the macros.
Compilation absence_probe(std::string_view macros, const BuildOptions& options) {
    Compilation probe = empty_kernel(options);
    for (const std::string& macro : split(macros, ' '))
        probe.text += cat({"#ifdef ", macro, "\n#error\n#endif\n"});
    return probe;
}

// Whether it is a vendor's function, such as amd_bitalign. A text may declare one, and leave it to the driver
// to define.
bool is_of_extension(std::string_view name) {
    return has_word("amd arm img intel qcom", take_until(name, '_')) && !name.empty();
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

bool is_block_kernel(std::string_view name) {
    return starts_with(name, "__") && contains(name, "_block_invoke");
}

std::string warnings_in(std::string_view log) {
    std::string warnings;
    for (bool inside = false; !log.empty();) {
        const std::string_view line = take_until(log, '\n');
        const bool is_excerpt = starts_with(line, " ") || points_at_source(line) ||
                                points_at_source(log.substr(0, log.find('\n')));
        inside = starts_diagnostic(line) || (inside && is_excerpt);
        if (inside)
            warnings.append(line).append("\n");
    }
    return warnings;
}

std::string summary_of(std::string_view log) {
    const std::size_t error = log.find(error_mark);
    if (error == log.npos)
        return join(split(log, '\n'), ". ");
    log.remove_prefix(error + error_mark.size());
    return std::string(take_until(log, '\n'));
}

std::string located_summary_of(std::string_view log) {
    const std::size_t error = log.find(error_mark);
    std::string_view place = log.substr(0, error == log.npos ? 0 : error);
    place.remove_prefix(place.rfind('\n') + 1);
    return cat({place, summary_of(log)});
}

void reject_text(std::string_view tool, const Compilation& unit, const std::string& log,
                 const TryCompile& try_compile) {
    if (const std::optional<std::string> refusal = try_compile(empty_kernel(unit.options)))
        throw Unsupported(cat({tool, " cannot compile for this target: ", summary_of(*refusal)}), *refusal);

    const Lacks lacks = [&](const OptionalFeature& feature) {
        return !try_compile(absence_probe(feature.macros, unit.options));
    };
    const std::string lacking = blamed_features(
        {unit}, lacks, [&](const std::vector<Compilation>& units) { return !try_compile(units.front()); });
    if (!lacking.empty())
        throw Unsupported({Cause::Kind::missing_feature, lacking},
                          cat({tool, " lacks ", lacking, " for this target: ", summary_of(log)}), log);
    throw Error(CL_BUILD_PROGRAM_FAILURE, cat({tool, " rejected it"}), log);
}

void require_defined(const Strings& symbols, const IsBuiltIn& is_built_in) {
    std::set<std::string> own;
    for (const std::string& symbol : symbols) {
        const std::string name = plain_name(symbol);
        const bool is_overloaded = name != symbol; // All built-in functions but printf are.
        if (!starts_with(name, "llvm.") && !starts_with(name, "__") && name != "printf" &&
            !(is_overloaded && (is_of_extension(name) || is_built_in(name))))
            own.insert(name);
    }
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
