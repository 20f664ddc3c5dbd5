// Text made at run time, for interception. clembed::build() is made of the same parts.
#pragma once

#include "load/request.hpp"

namespace clembed::detail {

/// A call of clBuildProgram on a program from source.
struct TextBuild {
    const Api& api;
    cl_context context;
    std::vector<cl_device_id> devices;
    std::string_view text;
    std::string_view options;
};

struct Served {
    ProgramHandle program; ///< Null unless every device has a blob that loaded.
    Origin origin = Origin::source;
    std::string explanation;
    std::string warning{}; ///< That a blob is damaged or outdated, if one is.
};

/// Builds a program from the stores' blobs. It never compiles source, and prints nothing. Throws Error for
/// options or variables that make no sense.
Served serve_text(const TextBuild& build, const std::vector<const Store*>& stores);

/// Adds the build to the recording, unless it is there already, or its text may read a file or the clock.
/// Gives whether it added anything. Throws Error.
bool record_text(const TextBuild& build, const fs::path& recording);

} // namespace clembed::detail
