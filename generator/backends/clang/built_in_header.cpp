#include "backends/clang/built_in_header.hpp"

#include "core/text/source_words.hpp"
#include "core/text/vocabulary.hpp"

#include <unordered_map>

namespace clembed::generator {
namespace {

// A declaration reads `float __ovld __cnfn sign(float);`, sometimes with a space before the bracket. This
// gives nothing for any other line, and for the few declarations that have several lines or further brackets.
std::optional<std::string_view> name_declared_by(std::string_view line) {
    const std::string_view start = trim(line.substr(0, line.find('(')));
    if (line.empty() || !is_letter(line.front()) || !contains(start, " __ovld ") ||
        !ends_with(trim(line), ");") || line.find('(') != line.rfind('('))
        return std::nullopt;
    return start.substr(start.find_last_of(" *") + 1);
}

} // namespace

bool BuiltInHeader::declares(std::string_view name) const {
    return contains(text_, cat({" ", name, "("})) || contains(text_, cat({" ", name, " ("}));
}

std::string BuiltInHeader::part_for(const Compilation& unit) const {
    Vocabulary words;
    words.add(vocabulary_of_source(unit.text));
    for (const std::string& argument : unit.options.arguments())
        words.add(vocabulary_of(argument));

    std::string part = "#pragma clang system_header\n#line 1 \"opencl-c.h\"\n";
    std::unordered_map<std::string_view, bool> is_named;
    for (std::string_view rest = text_; !rest.empty();) {
        const std::string_view line = take_until(rest, '\n');
        const std::optional<std::string_view> name = name_declared_by(line);
        if (name && is_named.count(*name) == 0)
            is_named[*name] = words.can_name(*name);
        part.append(!name || is_named[*name] ? line : "") += '\n';
    }
    return part;
}

} // namespace clembed::generator
