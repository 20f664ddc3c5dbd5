// What came of one program on one backend.
#pragma once

#include "backends/common/backend.hpp"
#include "packs/compression.hpp"

namespace clembed::generator {

struct CompileResult {
    enum class Kind { compiled, no_kernels, unsupported, failed };

    Kind kind = Kind::compiled;
    std::string device;                       ///< The backend's name, or that of some of its GPUs.
    std::optional<Selector> offline_selector; ///< The same, as a selector.
    std::string reason;                       ///< For unsupported and failed.
    std::string log{};
    Cause cause{};
    /// REQUIRED does not ask for this blob. Only `<vendor>:all` selected the GPU, that selector's other GPUs
    /// got blobs, and no tool could make one for this GPU.
    bool excused = false;
    Strings warnings{};
    std::vector<Blob> blobs{};
    Frames frames{}; ///< The blobs, compressed alone and against their neighbours.
    /// Where the backend serves several GPUs: a result for each further one that lacks a blob.
    std::vector<CompileResult> gaps{};
};

using CompileResults = std::vector<CompileResult>;

/// The results and their gaps in one list.
CompileResults with_gaps_listed(CompileResults results);

/// Joins the results that lack a blob for the same reason into one, whose `device` lists them all.
CompileResults joined_by_reason(CompileResults results);

/// "amd:gfx900, gfx902, intel:tgllp": a vendor's prefix is not repeated.
std::string name_list(const Strings& names);

/// `<subject> does not compile for <device>: <reason>`, or the like.
std::string describe_problem(std::string_view subject, const CompileResult& result);

/// Why there is no blob, in a few words that hold no path and no word of the text.
std::string describe_cause(const CompileResult& result);

} // namespace clembed::generator
