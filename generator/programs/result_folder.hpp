// A recording is one input of a build, so any change to it runs the step again. This folder keeps what the
// last run compiled, so that adding one entry compiles one entry.
#pragma once

#include "programs/make_blobs.hpp"

#include <mutex>
#include <set>

namespace clembed::generator {

class ResultFolder {
public:
    /// `toolchain` changes with whatever could change a blob, other than the arguments of reuse_or_make().
    ResultFolder(fs::path path, std::string toolchain)
        : path_(std::move(path)), toolchain_(std::move(toolchain)) {}

    /// As make_blobs(). A result with a failure or a gap is not kept, since its cause may be temporary.
    CompileResult reuse_or_make(const ProgramInputs& inputs, const Backend& backend,
                                const Settings& recorded);

    /// Removes the results that this run has not asked for.
    void remove_unused() const;

private:
    fs::path path_;
    std::string toolchain_;
    std::mutex mutex_;
    std::set<fs::path> used_;
};

} // namespace clembed::generator
