#include "sources/store_unit.hpp"

#include "core/format/stored_sources.hpp"
#include "core/select/effective_settings.hpp"

namespace clembed::generator {
namespace {

// Names reach the compiled code only through __FILE__. Elsewhere they are left out, so that a pack still fits
// a checkout that is laid out differently.
Digest code_of(SourceTree tree, bool names_matter) {
    if (!names_matter)
        for (SourceTree::File& file : tree.files)
            file.name.clear();
    return digest(encode(tree));
}

} // namespace

void store_unit(DiskFiles& files, const Paths& sources, Unit& unit, ContainerBuilder& pack) {
    SourceTree tree;
    for (const fs::path& source : sources)
        tree.roots.push_back(files.open(source));
    const FlatSource flat = flatten(files, tree.roots, unit.settings);
    tree.files = files.stored_files();

    unit.include_macros = flat.include_macros;
    for (const DeviceSettings& clause : unit.device_settings) {
        Settings settings = unit.settings;
        settings.apply(clause.settings);
        check_include_macros(unit, settings);
    }

    unit.code = code_of(tree, contains(flat.text, "__FILE"));
    unit.tree = digest(encode(tree));
    pack.add(EntryType::tree, unit.tree, "", encode(tree));
    for (FileId file = 0; file < tree.files.size(); ++file)
        pack.add(EntryType::text, tree.files[file].text, "", std::string(files.stored_text(file)));
}

} // namespace clembed::generator
