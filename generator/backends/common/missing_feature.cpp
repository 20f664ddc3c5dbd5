#include "backends/common/missing_feature.hpp"

#include "core/text/directives.hpp"

#include <algorithm>

namespace clembed::generator {
namespace {

// An empty kernel with the unit's directives, and an #error in the place of each use of one of `types`. It
// fails to compile only if a directive is wrong, or if the preprocessor reaches an #error.
Compilation directives_alone(const Compilation& unit, const Strings& types = {}) {
    Compilation probe = empty_kernel(unit.options.text() + " -w");
    const Language language = unit.options.language();
    const auto mark_types = [&](std::string_view code) {
        for (const Token& token : types.empty() ? Tokens() : tokenize(code, language))
            if (contains(types, token.text))
                probe.text += "#error\n";
    };
    const std::string_view text = unit.text;
    std::size_t code_begin = 0;
    for (const Directive& directive : scan_directives(text, language).directives) {
        mark_types(text.substr(code_begin, directive.begin - code_begin));
        mark_types(directive.definition);
        code_begin = directive.end;
        if (directive.keyword != "pragma" || directive.changes_macro())
            probe.text.append(text, directive.begin, directive.end - directive.begin).append("\n");
    }
    mark_types(text.substr(code_begin));
    return probe;
}

// Replacing `double` by `float` makes overloads for the two collide, so substitutes prove nothing about a
// text with overloads. Such a text is taken to need each absent feature whose types it uses outside skipped
// branches.
Strings features_reached_by_overloads(const std::vector<Compilation>& units, const OptionalFeatures& absent,
                                      const Compiles& compiles) {
    Strings reached;
    for (const Compilation& unit : units) {
        if (!contains(unit.text, "overloadable") && !contains(unit.text, "_Generic") &&
            unit.options.language() != Language::cpp)
            continue;
        for (const OptionalFeature& feature : absent)
            if (!feature.merged_types.empty() && !contains(reached, feature.name) &&
                compiles({directives_alone(unit)}) &&
                !compiles({directives_alone(unit, feature.merged_types)}))
                reached.emplace_back(feature.name);
    }
    return reached;
}

// The units with a substitute for each of the features but `except`. The allowances of `except` stay too: if
// the text then compiles, its error was a real one that the allowances hide, and the feature is not to blame.
std::vector<Compilation> with_substitutes(std::vector<Compilation> units, const OptionalFeatures& features,
                                          bool define_macros, const OptionalFeature* except) {
    std::string prelude;
    for (const OptionalFeature& feature : features) {
        prelude += feature.allowances;
        if (&feature == except)
            continue;
        prelude += feature.substitute;
        for (const std::string& macro : split(define_macros ? feature.macros : "", ' '))
            prelude += cat({"#undef ", macro, "\n#define ", macro, " 1\n"});
        if (feature.rewrite != nullptr)
            for (Compilation& unit : units)
                unit.text = feature.rewrite(unit.text);
    }
    for (Compilation& unit : units)
        unit = {prelude + unit.text, unit.options.text() + " -w"};
    return units;
}

// Whether one of the feature's words, such as `double`, occurs in the units.
bool is_mentioned(const OptionalFeature& feature, const std::vector<Compilation>& units) {
    for (const std::string& sign : joined(split(feature.signs, ' '), split(feature.macros, ' ')))
        for (const Compilation& unit : units)
            if (contains(unit.text, sign))
                return true;
    return false;
}

bool provably_lacks(const Identity& device, const OptionalFeature& feature) {
    const std::string listed = cat({device.extensions, " ", device.features});
    const Strings macros = split(feature.macros, ' ');
    return !macros.empty() && std::none_of(macros.begin(), macros.end(), [&](const std::string& macro) {
        return has_word(listed, macro == "__IMAGE_SUPPORT__" ? "images" : macro);
    });
}

// "OpenCL C 2.0" or the like, if -cl-std asks for a version that the device lacks. An OpenCL 3.0 device
// accepts CL3.0 even if it reports OpenCL C 1.2, but need not accept CL2.0.
std::string missing_language(const Identity& device, const BuildOptions& options, const Compiles& compiles) {
    for (const LanguageVersion& wanted : options.versions())
        if (has_word("CL1.1 CL1.2 CL2.0 CL3.0", wanted.name) &&
            wanted.number > version_number(device.language_version) &&
            wanted.number != version_number(device.version) &&
            !compiles({empty_kernel("-cl-std=" + wanted.name)}))
            return "OpenCL C " + wanted.name.substr(2);
    return {};
}

} // namespace

Compilation empty_kernel(const BuildOptions& options) {
    return {"__kernel void clembed_probe(__global int* out) { *out = 0; }\n", options};
}

std::string blamed_features(const std::vector<Compilation>& units, const Lacks& lacks,
                            const Compiles& compiles) {
    OptionalFeatures absent;
    for (OptionalFeature& feature : optional_features())
        if (is_mentioned(feature, units) && lacks(feature))
            absent.push_back(std::move(feature));
    if (absent.empty())
        return {};
    // A text that tests a macro such as cl_khr_fp64 should keep the branch that this device takes, so that a
    // typo there is found. So the features' macros are defined only if the text stops at an #error without
    // them.
    const bool define_macros = std::any_of(units.begin(), units.end(), [&](const Compilation& unit) {
        return !compiles({directives_alone(unit)});
    });
    if (!compiles(with_substitutes(units, absent, define_macros, nullptr)))
        return join(features_reached_by_overloads(units, absent, compiles), " and ");
    Strings blamed;
    for (const OptionalFeature& feature : absent)
        if (!compiles(with_substitutes(units, absent, define_macros, &feature)))
            blamed.emplace_back(feature.name);
    return join(blamed, " and ");
}

std::string missing_feature(const Identity& device, const std::vector<Compilation>& units,
                            const Compiles& compiles) {
    for (const Compilation& unit : units)
        if (std::string language = missing_language(device, unit.options, compiles); !language.empty())
            return language;
    return blamed_features(
        units, [&](const OptionalFeature& feature) { return provably_lacks(device, feature); }, compiles);
}

} // namespace clembed::generator
