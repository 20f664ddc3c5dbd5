#pragma once

#include "packs/container_builder.hpp"
#include "sources/disk_files.hpp"

namespace clembed::generator {

/// Follows the includes of `sources`, puts every file that they can reach into `pack`, and fills in the
/// unit's tree, code and include_macros. Throws Error for what would fail on every device.
void store_unit(DiskFiles& files, const Paths& sources, Unit& unit, ContainerBuilder& pack);

} // namespace clembed::generator
