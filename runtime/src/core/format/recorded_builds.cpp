#include "core/format/recorded_builds.hpp"

#include "core/format/entries.hpp"
#include "core/format/older_data.hpp"
#include "core/format/run_time_text.hpp"

namespace clembed::core {
namespace {

bool is_plain_build(const WrittenProgram& program) {
    return !program.link_options && program.builds.front().included == nullptr;
}

// A text with includes is only ever compiled in its flattened form, so its own line ends need not be kept.
std::string_view recorded_text(const WrittenBuild& build) {
    return build.included != nullptr ? build.included->texts.front() : build.text;
}

// The last two fields of a build's entry. They are equal for builds that mean the same on one device.
std::string entry_ending(const WrittenProgram& program, const Identity& device) {
    const WrittenBuild& first = program.builds.front();
    Writer meaning;
    meaning.digest(program.link_options ? exact_key_of(program) : key_of(first).key)
        .string(encode(settings_in(first.spelling)))
        .string(recorded_device(device));
    return cat({"\t", hexadecimal(checksum(meaning.bytes()), 16), "\t", record_end, "\n"});
}

bool is_recorded(const RecordingIndex& present, const WrittenProgram& program, const Identity& device) {
    if (present.has_ending(entry_ending(program, device)))
        return true;
    // An older entry has the settings alone, which is enough if it cannot matter how they were written.
    const WrittenBuild& build = program.builds.front();
    return is_plain_build(program) && build.spelling.definitions.empty() && !key_of(build).doubt &&
           present.has(
               older_build_entry(digest(plain_text(build.text)), device, settings_in(build.spelling)));
}

std::string field(std::string_view prefix, std::string_view value) {
    return cat({"\t", prefix, escape_field(value)});
}

std::string fields_of(const SourceTree& tree) {
    std::string fields;
    for (const SourceTree::File& file : tree.files) {
        fields += field(record_file, cat({to_string(file.text), " ", file.name}));
        if (file.original)
            fields += field(record_original, decimal(*file.original));
        for (const SourceTree::Include& include : file.includes)
            fields += field(record_include, cat({decimal(include.file), " ", include.spelling}));
    }
    return fields;
}

} // namespace

// Each line gets a `|` in front. One that ends in white space gets another behind, so that no editor trims
// it.
std::string text_entry(std::string_view text) {
    // The recording's own line ends must not matter, so a CR needs an escape.
    const bool has_escapes = contains(text, "\r");
    std::string entry =
        cat({has_escapes ? written_record_tag : record_tag, "\ttext\t", to_string(digest(text)), "\n"});
    for (bool more = true; more;) {
        more = contains(text, "\n");
        const std::string_view bytes = take_until(text, '\n');
        const std::string line = has_escapes ? escape_field(bytes) : std::string(bytes);
        const bool closed = !line.empty() && (is_space(line.back()) || line.back() == '|');
        entry.append("|").append(line).append(closed ? "|\n" : "\n");
    }
    return entry.append(record_end).append("\n");
}

std::string build_entry(const WrittenProgram& program, const Identity& device) {
    const bool is_plain = is_plain_build(program);
    std::string line = cat(
        {is_plain ? written_record_tag : tagged_record_tag, program.link_options ? "\tlink\t" : "\tbuild\t",
         to_string(digest(recorded_text(program.builds.front()))), field("", recorded_device(device))});
    for (const WrittenBuild& build : program.builds) {
        if (&build != program.builds.data())
            line += field(record_input, to_string(digest(recorded_text(build))));
        line += field(record_options, build.spelling.options);
        for (const Definition& definition : build.spelling.definitions.definitions)
            line += field(is_plain ? "" : record_definition, to_string(definition));
        if (build.included != nullptr)
            line += fields_of(build.included->tree);
    }
    if (program.link_options)
        line += field(record_link_options, *program.link_options);
    return line + entry_ending(program, device);
}

std::string lacking_entries(const RecordingIndex& present, const WrittenProgram& program,
                            const std::vector<Identity>& devices) {
    std::string builds;
    for (const Identity& device : devices)
        if (!is_recorded(present, program, device) && !contains(builds, entry_ending(program, device)))
            builds += build_entry(program, device);
    if (builds.empty())
        return {};
    std::string texts;
    for (const WrittenBuild& build : program.builds)
        for (const std::string_view text :
             build.included != nullptr ? build.included->texts : std::vector{build.text})
            if (const std::string entry = text_entry(text); !present.has(entry) && !contains(texts, entry))
                texts += entry;
    return texts + builds;
}

std::string lacking_launch(const RecordingIndex& present, Digest program, const Launch& launch) {
    const std::string start =
        cat({tagged_record_tag, "\tlaunch\t", to_string(program), field("", launch.kernel)});
    const std::string entry =
        cat({start, field(launch.is_global ? record_global_size : record_local_size, launch.size), "\t",
             record_end, "\n"});
    return present.count_with_start(start) >= most_launches_of_a_kernel || present.has(entry) ? std::string()
                                                                                              : entry;
}

} // namespace clembed::core
