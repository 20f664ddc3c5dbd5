// One search for a program: it tries what it is told to, and keeps the story for explain() and for Error.
#pragma once

#include "core/format/stored_sources.hpp"
#include "core/select/plan.hpp"
#include "load/request.hpp"
#include "stores/bundle_store.hpp"

#include <optional>

namespace clembed::detail {

class Search {
public:
    Search(const Request& request, std::string_view subject) : request_(request), subject_(subject) {}

    void note(std::string_view what, std::string_view outcome) { trace_ += trace_line(what, outcome); }

    /// Gives nothing if `make` throws Error, and notes why.
    std::optional<Built> attempt(std::string_view what, const std::function<Built()>& make);

    /// The blobs of one unit that fit. The others are noted.
    std::vector<Candidate> candidates(const BundleStore& contents, std::size_t unit,
                                      const Settings& effective);

    /// The usual case, at a cost that hardly grows with the number of devices in the bundle.
    std::optional<Built> try_likely_blobs(const BundleStore& contents, const Settings& effective);

    /// No blob is tried twice.
    std::optional<Built> try_blobs(const std::vector<Candidate>& candidates, Tier tier);

    /// Both do nothing, or note why not, where the cache is off. `key` need not cover the device.
    std::optional<Built> try_cache(Digest key, std::string_view options);
    void store_in_cache(Digest key, const Built& built, const std::string& options);

    Program succeed(Built built, Origin origin) const;
    /// Throws Error with the code and the log of the last failure.
    [[noreturn]] void give_up() const;
    [[noreturn]] void refuse_to_compile(std::string_view what);

private:
    Candidates find_among(const Entries& blobs, const BundleStore& contents, std::size_t unit,
                          const Settings& effective) const;
    Built build_blob(const Candidate& candidate) const;

    const Request& request_;
    std::string_view subject_;
    std::string trace_;
    std::vector<const char*> tried_; ///< The address of each blob's metadata.
    bool cache_usable_ = false;
    cl_int code_ = CL_INVALID_BINARY;
    std::string build_log_;
};

/// The unit's text from the bundle. Throws Error if it was built with NO_SOURCE.
Compilation embedded_source(const BundleStore& contents, std::size_t unit, const Settings& effective);

} // namespace clembed::detail
