// The build of one program: from its files to its blobs, with the warnings and errors on the way.
#pragma once

#include "build/make_blobs.hpp"
#include "sources/disk_files.hpp"

namespace clembed::generator {

/// Where a build's blobs come from, and what it means if one is missing.
struct BlobPolicy {
    Strings devices;         ///< The selectors of DEVICES.
    Strings default_devices; ///< Those that hold if there are none.
    fs::path device_list;    ///< From `clembed probe`. Without it, the drivers are asked.
    Paths prebuilt;
    bool required = false;
    bool optional = false;
    bool allow_no_blob = false; ///< Even under NO_SOURCE.
};

struct ProgramFiles {
    Paths sources;
    Paths include_directories;
    Paths roots;
    Paths libraries; ///< Packs or static libraries.
};

struct CompiledProgram {
    ProgramInfo program;
    std::string sources; ///< A container, uncompressed: `collect` compresses each file once for the target.
    std::string blobs;   ///< A container.
    Paths files_read;
};

/// `declared` has its names and one unit, with that unit's settings. Prints warnings and the compilers' logs.
/// If the build must fail, it prints the errors and gives nothing, or throws Error.
std::optional<CompiledProgram> compile_program(ProgramInfo declared, const ProgramFiles& files,
                                               const BlobPolicy& policy, const BackendContext& context,
                                               Codec codec);

} // namespace clembed::generator
