// One call's search for blobs, and what is kept of it afterwards in the cache and the recordings.
#pragma once

#include "intercept/build_call.hpp"
#include "intercept/reporter.hpp"
#include "load/text_search.hpp"

namespace clembed::detail {

/// What a door can do for a call.
struct Answer {
    bool is_served = false;
    ProgramHandle program{}; ///< Null for a compile, which is put off.
    std::string explanation{};
    std::string cause{}; ///< Why it is not served, in words that do not name the text.

    static Answer passing_through(const std::string& reason);
};

class Lookup {
public:
    /// It reads the headers of `text`, which is null for a link, and sets `call.text`. Throws Error for
    /// options or variables that make no sense.
    Lookup(const Next& next, Reporter& reporter, BuildCall& call,
           const std::shared_ptr<const std::string>& text, const Stores& stores);

    /// It never compiles source.
    Answer find();

    /// Whether keep() and record() would do anything.
    bool keeps_results() const { return !request_.recordings.empty() || !request_.cache_directory.empty(); }

    /// Caches what the driver has built. Throws Error.
    void keep(cl_program built);

    /// Returns the program's key if its launches should be recorded too. Throws Error.
    std::optional<Digest> record();

private:
    Answer miss();

    Reporter& reporter_;
    BuildCall::Kind kind_;
    Request request_;
    TextSearch search_;
};

} // namespace clembed::detail
