#include "core/model/reason.hpp"

#include "core/support/strings.hpp"

namespace clembed::core {
namespace {

// describe() replaces $s, $b and $w by the reason's subject, built and wanted, and $a by its `asker`.
const char* sentence_for(Reason::Kind kind) {
    using Kind = Reason::Kind;
    switch (kind) {
    case Kind::field: return R"(its $s is "$b", and here it is "$w")";
    case Kind::extension_absent: return "its extensions include $s, and those here do not";
    case Kind::extension_present: return "its extensions lack $s, and those here do not";
    case Kind::macro_unknown:
        return "its text depends on $s, and no query tells that the value here is the same";
    case Kind::macro_value: return "it takes $s to be $b, and here it is $w";
    case Kind::newer_than_driver: return "it is $s, which is newer than this driver";
    case Kind::not_taken: return "the driver $w takes no $s";
    case Kind::not_listed: return "the device does not list $s";
    case Kind::float_literals:
        return "it computes with doubles, and before OpenCL 1.2 a literal such as 0.5 may be a float";
    case Kind::drops_argument_names:
        return "this driver would load it without the argument names that -cl-kernel-arg-info asks for";
    case Kind::newer_format: return "a newer clembed made it";
    case Kind::option_absent: return "it was built without the option $s";
    case Kind::option_present: return "it was built with the option $s";
    case Kind::definition: return "it was built with $b, and $a has $w";
    case Kind::source_changed: return "the source has changed";
    case Kind::source_or_library_changed: return "the source, or a linked library, has changed";
    case Kind::rewritten:
        return "only a driver's blob of the application's own text and options will do, since $s";
    case Kind::outdated: return "it may be wrong, since clembed has corrected how it $s";
    case Kind::none_embedded: return "none was embedded";
    case Kind::source_forced: return "skipped, since CLEMBED_FORCE=source";
    case Kind::embedded_required:
        return "not compiled, since require_embedded or CLEMBED_FORCE=embedded is set";
    case Kind::no_source: return "$s was built with NO_SOURCE";
    case Kind::left_to_driver: return "left to the driver: $s";
    case Kind::reads_a_file:
        return "not used, since it would miss an edit to the file of -include or -imacros, or in a folder of "
               "-I";
    case Kind::not_cached: return "no entry in $s";
    case Kind::failed: break;
    }
    return "$s";
}

} // namespace

Reason because(Reason::Kind kind, std::string_view subject, std::string_view built, std::string_view wanted) {
    return {kind, std::string(subject), std::string(built), std::string(wanted), {}};
}

Mismatch field_mismatch(std::string_view label, std::string_view built, std::string_view wanted) {
    if (built == wanted)
        return std::nullopt;
    return because(Reason::Kind::field, label, built, wanted);
}

std::string describe(const Reason& reason, std::string_view asker) {
    std::string text = reason.library.empty() ? "" : cat({"in the library ", reason.library, ", "});
    const std::string_view values[] = {reason.subject, reason.built, reason.wanted, asker};
    for (const char* c = sentence_for(reason.kind); *c != '\0'; ++c) {
        if (*c == '$')
            text += values[std::string_view("sbwa").find(*++c)];
        else
            text += *c;
    }
    return text;
}

} // namespace clembed::core
