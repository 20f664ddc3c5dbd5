#include "programs/libraries.hpp"

#include "sources/unit_entries.hpp"

#include <algorithm>

namespace clembed::generator {
namespace {

struct Library {
    ProgramInfo info;
    const PackFile* file;
};

// The variants of each library, in the order of their declaration.
std::vector<std::vector<Library>> group_variants(const std::vector<PackFile>& files) {
    std::vector<std::vector<Library>> groups;
    for (const PackFile& file : files) {
        bool found = false;
        for (const ProgramInfo& info : programs_in(file.entries())) {
            if (!info.library)
                continue;
            found = true;
            const auto group = std::find_if(groups.begin(), groups.end(), [&](const auto& variants) {
                return variants.front().info.scope == info.scope && variants.front().info.stem == info.stem;
            });
            (group != groups.end() ? *group : groups.emplace_back()).push_back({info, &file});
        }
        if (!found)
            refuse({file.name(), " holds no kernel library. Declare one with LIBRARY"});
    }
    return groups;
}

const Library& choose_variant(const std::vector<Library>& variants, const ProgramInfo& program) {
    for (const std::string& wanted : {program.variant, std::string()})
        for (const Library& library : variants)
            if (library.info.variant == wanted)
                return library;
    Strings names;
    for (const Library& library : variants)
        add_once(names, library.info.variant);
    refuse({program.name, " links the library ", variants.front().info.stem,
            ", which exists only as the variants ", join(names, ", "),
            ". Give the program a VARIANT of such a name, or declare the library unvaried too"});
}

bool is_same_library(const Unit& one, const Unit& other) {
    const auto same_clause = [](const DeviceSettings& left, const DeviceSettings& right) {
        return left.selector == right.selector && encode(left.settings) == encode(right.settings);
    };
    return one.name == other.name && one.code == other.code &&
           encode(one.settings) == encode(other.settings) &&
           std::equal(one.device_settings.begin(), one.device_settings.end(), other.device_settings.begin(),
                      other.device_settings.end(), same_clause);
}

} // namespace

void link_libraries(const std::vector<PackFile>& files, ProgramInfo& program, ContainerBuilder& sources) {
    for (const std::vector<Library>& variants : group_variants(files)) {
        const Library& library = choose_variant(variants, program);
        for (Unit unit : library.info.units) {
            if (std::any_of(program.units.begin() + 1, program.units.end(),
                            [&](const Unit& other) { return is_same_library(other, unit); }))
                continue;
            library.file->reading([&] { copy_unit(library.file->entries(), unit, sources); });
            unit.ships_source = unit.ships_source && program.units.front().ships_source;
            program.units.push_back(std::move(unit));
        }
    }
}

} // namespace clembed::generator
