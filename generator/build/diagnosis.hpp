// Decides what a program's missing blobs mean for the build: nothing, a warning, or an error.
#pragma once

#include "build/make_blobs.hpp"

namespace clembed::generator {

struct PackResult {
    std::string name;
    std::vector<BlobInfo> adopted;
    Strings stale;
};

struct BuildFacts {
    std::string subject; ///< The file or program, for messages.
    bool required = false;
    bool library = false;
    bool needs_a_blob = false; ///< It, or a library of it, ships no source.
    std::vector<Selector> selectors;
    bool selectors_written = false; ///< In DEVICES, and not by default or override.
    std::vector<Identity> devices;  ///< Those of this machine.
    std::vector<CompileResult> results;
    std::vector<PackResult> packs;
};

struct Diagnosis {
    Strings warnings;
    Strings errors;
};

Diagnosis diagnose(BuildFacts facts);

} // namespace clembed::generator
