// The one walk of plans, which load(), load_all(), build(), link() and interception all take. It tries the
// candidates on the driver, best first, and notes what happened to each for explain() and for Error.
#pragma once

#include "core/support/function_ref.hpp"
#include "load/blobs.hpp"
#include "load/request.hpp"
#include "stores/cache.hpp"

#include <optional>

namespace clembed::detail {

/// One for each device of the request.
using Plans = std::vector<Plan>;

struct Found {
    Built built;
    Origin origin;
    Revisions revisions{}; ///< Those of the blob that it came from, if any.
};

class Search {
public:
    /// `subject` names the program in messages.
    Search(const Request& request, std::string_view subject)
        : request_(request), subject_(subject), cache_(request.cache_directory) {}

    /// For Plan::Stores; null if the request has no cache.
    CacheReader* cache() { return request_.cache_directory.empty() ? nullptr : &cache_; }

    /// Each of these throws Error if building fails, and gives nothing to skip the attempt in silence.
    using Build = FunctionRef<std::optional<Built>()>;
    using BuildCandidates = FunctionRef<std::optional<Built>(const Driver&, const Candidates&)>;

    /// Gives one program for all the devices: from blobs if each device has one, and else from source. It
    /// keeps the cache up to date.
    std::optional<Found> find(Plans& plans, Build from_source, Unpacked ahead = {});

    /// Puts a program into the cache, for each device whose plan has looked there. Gives whether it stored
    /// all.
    bool keep(const Plans& plans, cl_program program, const Revisions& revisions = {});
    /// Makes find() and keep() store nothing.
    void forbid_caching(std::string_view reason);

    /// The walk itself, for a caller that builds its candidates in another way. `prefix` starts their lines
    /// in the explanation.
    std::optional<Found> walk(Plans& plans, BuildCandidates build, std::string_view prefix = {});

    /// Notes the outcome under the name `what`. It gives nothing if `build` throws Error.
    std::optional<Built> attempt(std::string_view what, Build build, std::string_view success = "used");

    /// Adds a line to the explanation.
    void note(std::string_view line);
    std::string explain(Origin origin) const;

    /// Whether a store could not be read, or a candidate was tried in vain.
    bool met_a_failure() const { return met_a_failure_; }

    /// Why a blob that would have been used was passed over as outdated, if one was.
    const Mismatch& outdated() const { return outdated_; }

    /// Throws Error if nothing was found, with the code and the log of the last failure.
    Program result(std::optional<Found> found) const;

private:
    bool choose(Plans& plans, Candidates& chosen, std::string_view prefix);
    void note_rejections(Plan& plan, std::string_view prefix);
    bool store_in_cache(std::size_t device, const Query& query, cl_program program,
                        const Revisions& revisions);
    std::string device_prefix(std::size_t device) const;

    const Request& request_;
    std::string_view subject_;
    Cache cache_;
    std::string notes_;
    cl_int code_ = CL_INVALID_BINARY;
    bool met_a_failure_ = false;
    bool may_cache_ = true;
    Mismatch outdated_;
    std::string build_log_;
};

} // namespace clembed::detail
