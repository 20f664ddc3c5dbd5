// LINK: a program takes its libraries' units and sources into itself, so that it ships alone.
#pragma once

#include "packs/container_builder.hpp"
#include "stores/pack_file.hpp"

namespace clembed::generator {

using detail::PackFile;

/// Of each library in `files`, adds the variant with the program's variant's name, else the unvaried one.
void link_libraries(const std::vector<PackFile>& files, ProgramInfo& program, ContainerBuilder& sources);

} // namespace clembed::generator
