// The entries that go with the blobs of a recorded text, besides the program's own.
#pragma once

#include "packs/container_builder.hpp"

namespace clembed::generator {

/// Lets a log say how another text differs from this one. It adds nothing under NO_SOURCE, or for a program
/// of SOURCES.
void store_outline(const ProgramInfo& program, const Entries& sources, ContainerBuilder& container);

/// For a link: marks that input as one whose compile can be put off, on each device that `blobs` serve.
void store_input_marks(const ProgramInfo& program, const Unit& input, const Entries& blobs,
                       ContainerBuilder& container);

} // namespace clembed::generator
