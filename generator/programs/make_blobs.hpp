// One program on one backend, for the build and for capture alike.
#pragma once

#include "packs/container_builder.hpp"
#include "programs/compile_result.hpp"

namespace clembed::generator {

/// What is known of a program before it is compiled.
struct ProgramInputs {
    const ProgramInfo& program;
    const Entries& sources;
    Entries prebuilt{}; ///< Blobs from packs that this build would have made on their devices.
};

/// `recorded` are run-time settings that apply on top of the program's own. Thread-safe.
CompileResult make_blobs(const ProgramInputs& inputs, const Backend& backend, const Settings& recorded);

/// Offline compilers make no blob of a library: they build it into each program that links it.
bool can_serve(const Backend& backend, const ProgramInfo& program);

void store_blobs(const std::vector<Blob>& blobs, ContainerBuilder& container);
void store_blobs(const CompileResult& result, ContainerBuilder& container);

} // namespace clembed::generator
