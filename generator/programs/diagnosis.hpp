// Decides what a program's missing blobs mean for the build: nothing, a note, a warning, or an error.
#pragma once

#include "programs/prebuilt.hpp"

namespace clembed::generator {

struct BuildFacts {
    std::string subject; ///< The file or program, for messages.
    bool required = false;
    bool optional = false;
    bool library = false;
    bool needs_a_blob = false; ///< It, or a library of it, ships no source.
    std::vector<Selector> selectors;
    bool selectors_written = false; ///< In DEVICES, and not by default or override.
    std::vector<Identity> devices;  ///< Those of this machine.
    std::vector<CompileResult> results;
    std::vector<PackResult> packs;
};

struct Diagnosis {
    Strings notes;
    Strings warnings;
    Strings errors;
};

Diagnosis diagnose(BuildFacts facts);

/// Prints it, and gives whether the build may go on.
bool report(const Diagnosis& diagnosis);

} // namespace clembed::generator
