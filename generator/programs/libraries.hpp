// LINK: a program takes its libraries' units and sources into itself, so that it ships alone.
#pragma once

#include "packs/container_builder.hpp"
#include "stores/pack_file.hpp"

namespace clembed::generator {

using detail::PackFile;

/// Adds each library in `files` to the program. A program's variant `float` gets the library's variant
/// `float`, or else the library that has no variant.
void link_libraries(const std::vector<PackFile>& files, ProgramInfo& program, ContainerBuilder& sources);

} // namespace clembed::generator
