#include "sources/store_unit.hpp"

#include "core/format/included_files.hpp"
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

} // namespace

void store_flattened(const SourceTree& tree, const FlatSource& flat,
                     FunctionRef<std::string_view(FileId)> text_of, Unit& unit, ContainerBuilder& pack) {
    unit.include_macros = flat.include_macros;
    unit.misses_a_header = flat.misses_a_header;
    for (const DeviceSettings& clause : unit.device_settings) {
        Settings settings = unit.settings;
        settings.apply(clause.settings);
        check_include_macros(unit, settings);
    }

    unit.code = code_of(tree, text_of, unit.settings, flat.has_revised_meaning);
    unit.tree = digest(encode(tree));
    pack.add(EntryType::tree, unit.tree, "", encode(tree));
    pack.add(EntryType::recipe, recipe_key(unit), "", flat.recipe);
    for (FileId file = 0; file < tree.files.size(); ++file)
        pack.add(EntryType::text, tree.files[file].text, "", std::string(text_of(file)));
}

void store_unit(DiskFiles& files, const Paths& sources, Unit& unit, ContainerBuilder& pack) try {
    unit.settings.folders.clear();
    const Unit declared = unit;
    const auto open_roots = [&] {
        unit = declared;
        std::vector<FileId> roots = embed_forced_headers(files, sources.front(), unit);
        for (const fs::path& source : sources)
            roots.push_back(files.open(source));
        return roots;
    };
    const detail::FlatTree resolved = files.flatten_from(open_roots, unit.settings);
    store_flattened(
        resolved.tree, resolved.flat, [&](FileId file) { return files.stored_text(file); }, unit, pack);
} catch (const std::bad_alloc&) {
    fail(CL_OUT_OF_HOST_MEMORY,
         {"memory ran out while ", sources.front().u8string(), " was put together with its includes"});
}

} // namespace clembed::generator
