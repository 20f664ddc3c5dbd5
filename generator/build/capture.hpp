// `clembed capture`: compiles the sources in a file on this machine, for a build elsewhere to embed.
#pragma once

#include "build/make_blobs.hpp"

namespace clembed::generator {

struct CaptureRequest {
    fs::path input;
    std::vector<fs::path> recordings;
    Strings devices; ///< Selectors; `native` if there are none.
    std::uint32_t jobs = 1;
};

struct Captured {
    std::string pack;
    std::size_t blob_count = 0;
    bool complete = true; ///< Whether every program got a blob for every device.
};

/// Prints warnings and the logs of what did not compile. Throws Error.
Captured capture(const CaptureRequest& request, const BackendContext& context, Codec codec);

} // namespace clembed::generator
