// The build of one program, from its files to its blobs.
#pragma once

#include "programs/blob_build.hpp"
#include "sources/disk_files.hpp"

namespace clembed::generator {

struct ProgramFiles {
    Paths sources;
    Paths include_directories;
    Paths roots;
    Paths libraries; ///< Packs or static libraries.
    Paths recordings;
};

struct CompiledProgram {
    ProgramInfo program;
    std::string sources; ///< A container, uncompressed: `collect` compresses each file once for the target.
    std::string blobs;   ///< A container.
    Paths files_read;
};

/// `program` has its names and one unit, with that unit's settings. It fails as build_blobs() does.
std::optional<CompiledProgram> compile_program(ProgramInfo program, const ProgramFiles& files,
                                               const BlobPolicy& policy);

} // namespace clembed::generator
