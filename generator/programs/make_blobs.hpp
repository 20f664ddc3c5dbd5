// One program on one backend, for the build and for capture alike.
#pragma once

#include "backends/common/backend.hpp"
#include "packs/container_builder.hpp"

namespace clembed::generator {

struct CompileResult {
    enum class Kind { compiled, no_kernels, unsupported, failed };

    Kind kind = Kind::compiled;
    std::string device;                       ///< The backend's name, for messages.
    std::optional<Selector> offline_selector; ///< The backend's.
    std::string reason;                       ///< For unsupported and failed.
    std::string log{};
    Strings warnings{};
    std::vector<Blob> blobs{};
    /// Where the backend serves several GPUs: a result for each further selector that lacks a blob. Their
    /// logs are part of `log`.
    std::vector<CompileResult> gaps{};
};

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

/// `<subject> does not compile for <device>: <reason>`, or the like.
std::string describe_problem(std::string_view subject, const CompileResult& result);

} // namespace clembed::generator
