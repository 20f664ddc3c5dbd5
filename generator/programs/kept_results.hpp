// Keeps the results of compilations, so that none is repeated. There are two places for them:
// - A step's own folder. A recording is one input of a build, so any change to it runs the step again. With
//   this folder, adding one entry compiles one entry.
// - The build cache, which build trees and machines share.
#pragma once

#include "programs/make_blobs.hpp"

#include <mutex>
#include <set>

namespace clembed::generator {

class KeptResults {
public:
    /// `own_folder` may be empty, and so may the context's build cache. The context must outlive this object.
    KeptResults(fs::path own_folder, const BackendContext& context)
        : own_folder_(std::move(own_folder)), context_(context) {}

    /// As make_blobs(). A result is not kept if the cause of a failure or a gap may be temporary.
    /// Thread-safe.
    CompileResult reuse_or_make(const ProgramInputs& inputs, const Backend& backend,
                                const Settings& recorded);

    /// Removes the results in the step's own folder that this run has not asked for.
    void remove_unused() const;

private:
    Digest key_of(const ProgramInputs& inputs, const Backend& backend, const Settings& recorded);
    void add_to_build_cache(Digest key, std::string_view bytes);

    fs::path own_folder_;
    const BackendContext& context_;
    std::mutex mutex_;
    std::map<const Backend*, Digest> toolchains_;
    std::set<fs::path> used_;
    bool has_warned_ = false;
};

} // namespace clembed::generator
