#include "programs/recorded_fields.hpp"

#include "core/format/older_data.hpp"
#include "core/format/recording.hpp"
#include "core/format/written_build.hpp"

#include <algorithm>

namespace clembed::generator {
namespace {

[[noreturn]] void refuse_field(std::string_view field) {
    refuse({"the field \"", field,
            "\" is damaged, or a newer clembed wrote it. Restore the line, or delete it"});
}

bool take_prefix(std::string_view& field, std::string_view prefix) {
    const bool has_it = starts_with(field, prefix);
    field.remove_prefix(has_it ? prefix.size() : 0);
    return has_it;
}

// Returns false if the field is not one of a tree.
bool read_tree_field(std::string_view field, SourceTree& tree,
                     FunctionRef<Digest(const std::string&)> require_text) {
    if (take_prefix(field, record_file)) {
        const Digest text = require_text(std::string(take_until(field, ' ')));
        tree.files.push_back({std::string(field), text, {}});
        tree.roots = {0};
        return true;
    }
    const bool is_include = take_prefix(field, record_include);
    if (tree.files.empty() || (!is_include && !take_prefix(field, record_original)))
        return false;
    const std::optional<std::uint32_t> file = whole_number(take_until(field, ' '));
    if (!file || is_include != (field.find_first_of("\"<") != field.npos))
        return false;
    if (is_include)
        tree.files.back().includes.push_back({std::string(field), *file});
    else
        tree.files.back().original = *file;
    return true;
}

void check_file_numbers(const SourceTree& tree) {
    for (const SourceTree::File& file : tree.files) {
        std::size_t highest = file.original.value_or(0);
        for (const SourceTree::Include& include : file.includes)
            highest = std::max(highest, include.file);
        if (highest >= tree.files.size())
            refuse({"this build lacks its file ", decimal(highest), ". Restore the line, or delete it"});
    }
}

} // namespace

Settings read_settings(Field first, Field last) {
    Settings settings;
    for (; first != last; ++first)
        settings.add_arguments({unescape_field(*first)});
    return settings;
}

RecordedBuild read_plain_build(const std::string& text, Field first, Field last) {
    if (last - first < 2 || !starts_with(*first, record_options))
        refuse({"this build lacks its options. Restore the line, or delete it"});
    Strings definitions;
    for (auto field = first + 1; field + 1 != last; ++field)
        definitions.push_back(unescape_field(*field));
    return {{{text, spelling_of(unescape_field(first->substr(record_options.size())), definitions)}},
            std::nullopt,
            {},
            *(last - 1) == guessed_options};
}

RecordedBuild read_tagged_build(const std::string& text, Field first, Field last,
                                FunctionRef<Digest(const std::string&)> require_text) {
    RecordedBuild build{{{text, {}}}};
    for (; last - first > 1; ++first) {
        const std::string whole = unescape_field(*first);
        std::string_view field = whole;
        RecordedUnit& unit = build.units.back();
        if (take_prefix(field, record_options))
            unit.spelling.options = field;
        else if (take_prefix(field, record_definition))
            unit.spelling.definitions.define(parse_definition(field));
        else if (take_prefix(field, record_link_options))
            build.link_options = field;
        else if (take_prefix(field, record_input))
            build.units.push_back({to_string(require_text(std::string(field))), {}});
        else if (!read_tree_field(field, unit.tree, require_text))
            refuse_field(whole);
    }
    for (const RecordedUnit& unit : build.units)
        check_file_numbers(unit.tree);
    return build;
}

Launch read_launch(const std::string& kernel, std::string_view size) {
    const std::string_view whole = size;
    const bool is_global = take_prefix(size, record_global_size);
    if (!is_global && !take_prefix(size, record_local_size))
        refuse_field(whole);
    const Strings numbers = split(size, 'x');
    if (numbers.size() != 3 || size.find_first_not_of("0123456789x") != size.npos)
        refuse_field(whole);
    return {unescape_field(kernel), std::string(size), is_global};
}

} // namespace clembed::generator
