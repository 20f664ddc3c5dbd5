// `clembed capture`: compiles sources and recordings on this machine, for a build elsewhere to embed.
#pragma once

#include "programs/batch.hpp"

namespace clembed::generator {

struct CaptureRequest {
    fs::path input; ///< Empty for the recordings alone.
    std::vector<fs::path> recordings;
    bool required = false;      ///< A missing blob will fail the command, so its log is shown.
    bool recorded_only = false; ///< Of the input's programs, take only the loads that were recorded.
    Strings devices;            ///< Selectors; `native` if there are none.
    std::uint32_t jobs = default_jobs();
    Batch::Progress progress;
};

struct Captured {
    std::string pack;
    std::size_t blob_count = 0;
    bool complete = true; ///< Whether every program got a blob for every device.
};

/// Prints warnings and the logs of what did not compile. Throws Error.
Captured capture(const CaptureRequest& request, const BackendContext& context, Codec codec);

} // namespace clembed::generator
