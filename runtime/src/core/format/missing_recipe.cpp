// Apart from stored_sources.cpp, so that a host which only loads does not link the flattener.
#include "core/format/stored_sources.hpp"
#include "core/includes/flatten.hpp"

namespace clembed::core {

std::string recipe_of(const Entries& entries, const Unit& unit) {
    if (std::string recipe = read_recipe(entries, unit); !recipe.empty())
        return recipe;
    StoredFiles files(entries, unit);
    return flatten(files, files.roots(), unit.settings).recipe;
}

Compilation assemble_or_flatten(const Entries& entries, const Unit& unit, const Settings& effective) {
    StoredFiles files(entries, unit);
    return {follow_recipe(recipe_of(entries, unit), files, effective), compile_options(effective)};
}

} // namespace clembed::core
