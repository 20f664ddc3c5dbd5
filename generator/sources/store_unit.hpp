#pragma once

#include "packs/container_builder.hpp"
#include "sources/disk_files.hpp"

namespace clembed::generator {

/// Follows the includes of `sources`, puts every file that they can reach into `pack`, and fills in the
/// unit's fields that follow from them. An option -include whose file is found becomes part of the text.
/// Throws Error for what would fail on every device.
void store_unit(DiskFiles& files, const Paths& sources, Unit& unit, ContainerBuilder& pack);

/// The second half of that, for files that have been flattened with the unit's settings.
void store_flattened(const SourceTree& tree, const FlatSource& flat,
                     FunctionRef<std::string_view(FileId)> text_of, Unit& unit, ContainerBuilder& pack);

} // namespace clembed::generator
