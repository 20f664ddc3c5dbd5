// Walks plans on a driver, and keeps the story for explain() and for Error.
#pragma once

#include "core/support/function_ref.hpp"
#include "load/request.hpp"
#include "stores/cache.hpp"

#include <optional>

namespace clembed::detail {

struct Found {
    Built built;
    Origin origin;
    Revisions revisions{}; ///< Of the blob that it came from, if any.
};

class Search {
public:
    /// `subject` names the program in messages.
    Search(const Request& request, std::string_view subject)
        : request_(request), subject_(subject), cache_(request.cache_directory) {}

    /// For Plan::Stores; null if the request has no cache.
    const Store* cache() const { return request_.cache_directory.empty() ? nullptr : &cache_; }

    /// Gives nothing to pass a candidate over, and throws Error if it fails.
    using Make = FunctionRef<std::optional<Built>(const Candidate&)>;

    /// Tries the candidates until one works. `prefix` starts their lines in the story.
    std::optional<Found> walk(Plan& plan, Make make, std::string_view prefix = {});

    /// Gives nothing if `make` throws Error, and notes why.
    std::optional<Built> attempt(std::string_view what, FunctionRef<std::optional<Built>()> make);

    /// Does nothing unless a plan has looked into the cache.
    void store_in_cache(const Driver& driver, const Query& query, const Found& found);

    /// Adds a line to the story.
    void note(std::string_view line);
    std::string explain(Origin origin) const;

    /// Whether a store could not be read, or a candidate was tried in vain.
    bool met_a_failure() const { return met_a_failure_; }

    /// Why a blob that would have been used was passed over as outdated, if one was.
    const Mismatch& outdated() const { return outdated_; }

    Program succeed(Found found) const;
    /// Throws Error with the code and the log of the last failure.
    [[noreturn]] void give_up() const;

private:
    const Request& request_;
    std::string_view subject_;
    Cache cache_;
    std::string story_;
    cl_int code_ = CL_INVALID_BINARY;
    bool met_a_failure_ = false;
    Mismatch outdated_;
    std::string build_log_;
};

} // namespace clembed::detail
