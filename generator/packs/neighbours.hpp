// Stores a GPU's machine code against that of a similar GPU. Much of it is equal: all of it for some pairs of
// AMD's processors, and 98% for NVIDIA's sm_86 and sm_89.
#pragma once

#include "core/format/container.hpp"
#include "packs/compression.hpp"

namespace clembed::generator {

/// As write_container(), but an offline blob gets Codec::after_neighbour where that saves enough.
std::string write_with_neighbours(Entries entries, Frames& frames);

} // namespace clembed::generator
