// One program on one backend, for the build and for capture alike.
#pragma once

#include "packs/container_builder.hpp"
#include "targets/common/backend.hpp"

namespace clembed::generator {

struct CompileResult {
    enum class Kind { compiled, no_kernels, unsupported, failed };

    Kind kind = Kind::compiled;
    std::string device; ///< The backend's name.
    std::string reason; ///< For unsupported and failed.
    std::string log;
    Strings warnings;
    std::vector<Blob> blobs;
    std::vector<Digest> keys; ///< Of each blob.
};

/// `recorded` are run-time settings that apply on top of the program's own. Thread-safe.
CompileResult make_blobs(const Entries& sources, const ProgramInfo& program, const Backend& backend,
                         const Settings& recorded);

void store_blobs(const CompileResult& result, ContainerBuilder& pack);

/// `<subject> does not compile for <device>: <reason>`, or the like.
std::string describe_problem(std::string_view subject, const CompileResult& result);

} // namespace clembed::generator
