#include "core/format/stored_sources.hpp"
#include "core/includes/flatten.hpp"
#include "core/support/fail.hpp"
#include "core/text/undefined_functions.hpp"
#include "load/host_api.hpp"
#include "load/library_headers.hpp"
#include "load/search.hpp"
#include "stores/bundle_store.hpp"

#include <algorithm>
#include <deque>

namespace clembed {
namespace detail {
namespace {

// One library, named by the caller or needed by one that was.
struct Part {
    const BundleStore* bundle;
    Query query;

    const Unit& unit() const { return *query.units.front(); }
    Compilation source() const { return assemble(bundle->sources(), unit(), query.settings); }
};

class Linker {
public:
    Linker(const Request& request, const Libraries& libraries) : request_(request), search_(request, "link") {
        for (const Bundle& bundle : libraries)
            add(bundles_.emplace_back(bundle, request.driver.identity()));
    }

    Program link(std::string_view source) {
        const Compilation text = flatten_text(source);
        // The text is always compiled, so require_embedded and CLEMBED_FORCE concern only the libraries.
        const bool is_free = request_.demand == Demand::anything;
        Plans plans{Plan(query_for_whole(text), {{}, is_free ? search_.cache() : nullptr})};
        const auto from_parts = [&] {
            std::optional<Built> linked = link_with_libraries(text, Blobs::allowed);
            // A driver may accept a library's blob, and only then find that it cannot link it.
            if (!linked && may_blame_blobs_ && is_free)
                linked = link_with_libraries(text, Blobs::left_out);
            return linked;
        };
        std::optional<Found> found = search_.find(plans, from_parts);
        if (found && found->origin == Origin::source && !parts_.empty())
            found->origin = slowest_library_;
        return search_.result(std::move(found));
    }

private:
    enum class Blobs { allowed, left_out };

    void add(const BundleStore& bundle) {
        const ProgramInfo& library = bundle.program();
        if (!library.library)
            fail(CL_INVALID_VALUE,
                 {library.name, " is a program: declare it with LIBRARY to link against it"});
        for (std::size_t unit = 0; unit < library.units.size(); ++unit) {
            Query query = bundle.query(unit, request_.driver.identity(), {});
            if (std::none_of(parts_.begin(), parts_.end(),
                             [&](const Part& part) { return part.query.exact_key == query.exact_key; }))
                parts_.push_back({&bundle, std::move(query)});
        }
    }

    Query query_for_whole(const Compilation& text) const {
        Writer everything;
        everything.string(text.text).string(text.options.text());
        for (const Part& part : parts_)
            everything.digest(part.query.exact_key);
        const Digest key = digest(everything.bytes());
        return {request_.driver.identity(), key, request_.settings, key, {}, nullptr};
    }

    Compilation flatten_text(std::string_view source) const {
        LibraryHeaders files(source);
        for (const Part& part : parts_)
            if (part.unit().ships_source && contains(source, "include"))
                files.add(part.bundle->sources(), part.unit());
        try {
            return {flatten(files, {LibraryHeaders::root}, request_.settings).text,
                    compile_options(request_.settings)};
        } catch (const Error& error) {
            throw Error(error.code(),
                        cat({error.build_log(),
                             "Text made at run time can include only the files that its libraries "
                             "embed: those that they include or list in SOURCES, without NO_SOURCE."}),
                        error.build_log());
        }
    }

    std::optional<Found> open(const Part& part, Blobs blobs) {
        Plan::Stores stores;
        if (blobs == Blobs::allowed)
            stores.embedded = {part.bundle};
        Plans plans{Plan(part.query, stores, request_.demand)};
        const auto build = [&](const Driver& driver, const Candidates& candidates) -> std::optional<Built> {
            const Candidate& candidate = *candidates.front();
            if (candidate.origin == Origin::source)
                return driver.compile_library(part.source());
            // An offline compiler makes only executables, even of a library that has kernels.
            if (candidate.blob.format != BlobFormat::driver)
                return std::nullopt;
            return driver.open_library(read_payload(candidate.entry));
        };
        return search_.walk(plans, build, part.unit().name + ", ");
    }

    // Gives nothing if a step fails. The search has then noted why.
    std::optional<Built> link_with_libraries(const Compilation& text, Blobs blobs) {
        const Driver& driver = request_.driver;
        std::optional<Built> own = search_.attempt("run-time source", [&] {
            return parts_.empty() ? driver.build_source({text}) : driver.compile(text);
        });
        if (!own || parts_.empty())
            return own;

        std::vector<Built> objects;
        objects.push_back(std::move(*own));
        bool has_blob = false;
        for (const Part& part : parts_) {
            std::optional<Found> library = open(part, blobs);
            if (!library)
                return std::nullopt;
            has_blob |= library->origin == Origin::embedded;
            slowest_library_ = std::max(slowest_library_, library->origin);
            objects.push_back(std::move(library->built));
        }
        may_blame_blobs_ = has_blob;
        return search_.attempt("linked program", [&] {
            try {
                return driver.link(objects, link_options(text.options.text()));
            } catch (const Error& error) {
                throw Error(error.code(), error.what() + undefined_functions_hint(texts(text)),
                            error.build_log());
            }
        });
    }

    std::vector<Compilation> texts(const Compilation& text) const {
        std::vector<Compilation> all{text};
        for (const Part& part : parts_) {
            if (!part.unit().ships_source)
                return {};
            all.push_back(part.source());
        }
        return all;
    }

    const Request& request_;
    Search search_;
    std::deque<BundleStore> bundles_;
    std::deque<Part> parts_;
    Origin slowest_library_ = Origin::embedded;
    bool may_blame_blobs_ = false; ///< clLinkProgram was called, and a library came from a blob.
};

} // namespace
} // namespace detail

Program link(std::string_view source, const Libraries& libraries, cl_context context, cl_device_id device,
             const Options& options) {
    return detail::naming_errors("link", [&] {
        const detail::Request request(detail::host_api(), context, {device}, options);
        const auto lock = request.lock_driver();
        return detail::Linker(request, libraries).link(source);
    });
}

} // namespace clembed
