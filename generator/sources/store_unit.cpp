#include "sources/store_unit.hpp"

#include "core/format/stored_sources.hpp"
#include "core/includes/flatten.hpp"
#include "core/model/standard_macros.hpp"
#include "core/select/effective_settings.hpp"

#include <new>

namespace clembed::generator {
namespace {

// The file that an option -include names; empty for other options.
std::string forced_header(std::string_view option) {
    for (const std::string_view flag : {"--include=", "--include ", "-include"})
        if (starts_with(option, flag))
            return replace_all(trim(option.substr(flag.size())), "\"", "");
    return {};
}

// For each option `-include x.h` whose file is found, makes a one-line file that includes it, to go before
// the sources. The other options stay in the settings.
std::vector<FileId> embed_forced_headers(DiskFiles& files, const fs::path& source, Unit& unit) {
    std::vector<FileId> roots;
    Strings others;
    for (std::string& option : unit.settings.options) {
        const std::string header = forced_header(option);
        const std::optional<FileId> root = header.empty() ? std::nullopt : files.open_forced(header, source);
        if (root)
            roots.push_back(*root);
        (root ? unit.embedded_options : others).push_back(std::move(option));
    }
    unit.settings.options = std::move(others);
    return roots;
}

// The digest of all that can change the unit's code, from which its blobs' key is made. File names count only
// if the text uses __FILE__, so that a pack still fits a checkout that is laid out differently. Likewise,
// whether a file is a link or a copy counts only with `#pragma once` or #import.
Digest code_of(SourceTree tree, const DiskFiles& files, const Settings& settings, bool has_revised_meaning) {
    bool names_matter = contains(join(to_arguments(settings), " "), "__FILE");
    bool has_imports = false;
    for (FileId file = 0; file < tree.files.size(); ++file) {
        names_matter |= contains(replace_all(files.stored_text(file), "include __FILE__", ""), "__FILE");
        has_imports |= contains(files.stored_text(file), "#import");
    }
    for (FileId file = 0; file < tree.files.size(); ++file) {
        if (!names_matter)
            tree.files[file].name.clear();
        if (!contains(files.stored_text(file), "once") && !has_imports)
            tree.files[file].original.reset();
    }

    // Release 0.1 compiled some constructs with another meaning. A text with one gets another digest, so that
    // the blobs of that release do not fit it.
    for (const Definition& definition : settings.definitions)
        has_revised_meaning |= !definition.undefined && is_standard_macro(definition.name);
    return digest(encode(tree) + (has_revised_meaning ? "revised" : ""));
}

} // namespace

void store_unit(DiskFiles& files, const Paths& sources, Unit& unit, ContainerBuilder& pack) try {
    unit.settings.folders.clear();
    const Unit declared = unit;
    SourceTree tree;
    FlatSource flat;
    do {
        unit = declared;
        tree.roots = embed_forced_headers(files, sources.front(), unit);
        for (const fs::path& source : sources)
            tree.roots.push_back(files.open(source));
        try {
            flat = flatten(files, tree.roots, unit.settings);
        } catch (const Error&) {
            if (!files.has_confused_positions())
                throw;
        }
    } while (files.start_again_if_confused());
    tree.files = files.stored_files();

    unit.include_macros = flat.include_macros;
    unit.misses_a_header = flat.misses_a_header;
    for (const DeviceSettings& clause : unit.device_settings) {
        Settings settings = unit.settings;
        settings.apply(clause.settings);
        check_include_macros(unit, settings);
    }

    unit.code = code_of(tree, files, unit.settings, flat.has_revised_meaning);
    unit.tree = digest(encode(tree));
    pack.add(EntryType::tree, unit.tree, "", encode(tree));
    pack.add(EntryType::recipe, recipe_key(unit), "", flat.recipe);
    for (FileId file = 0; file < tree.files.size(); ++file)
        pack.add(EntryType::text, tree.files[file].text, "", std::string(files.stored_text(file)));
} catch (const std::bad_alloc&) {
    fail(CL_OUT_OF_HOST_MEMORY,
         {"memory ran out while ", sources.front().u8string(), " was put together with its includes"});
}

} // namespace clembed::generator
