#include "core/format/stored_sources.hpp"
#include "core/includes/flatten.hpp"
#include "core/support/fail.hpp"
#include "core/text/undefined_functions.hpp"
#include "load/blobs.hpp"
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
    Compilation source() const { return assemble_or_flatten(bundle->sources(), unit(), query.settings); }
};

class Linker {
public:
    Linker(const Request& request, const Libraries& libraries) : request_(request), search_(request, "link") {
        for (const Bundle& bundle : libraries)
            add(bundles_.emplace_back(bundle, request.driver.identity()));
    }

    Program link(std::string_view source) {
        const Compilation text = flatten_text(source);
        const Query query = query_for_whole(text);
        // Run-time text is always compiled, so a demand for embedded code concerns only the libraries.
        Plan plan(query, {{}, request_.demand == Demand::anything ? search_.cache() : nullptr});
        std::optional<Found> found = search_.walk(plan, [&](const Candidate& candidate) {
            return candidate.origin == Origin::cache ? std::optional(build_blob(request_.driver, candidate))
                                                     : std::nullopt;
        });
        if (!found) {
            found = link_with_libraries(text, request_.demand);
            // A driver may accept a library's blob and only then find that it cannot link it.
            if (!found && used_blob_ && request_.demand == Demand::anything)
                found = link_with_libraries(text, Demand::source);
            if (!found)
                search_.give_up();
            search_.store_in_cache(request_.driver, query, *found);
        }
        return search_.succeed(std::move(*found));
    }

private:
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

    Found open(const Part& part, Demand demand) {
        const Driver& driver = request_.driver;
        // The second round leaves the blobs out without a word, since nobody demanded that.
        Plan::Stores stores;
        if (demand == request_.demand)
            stores.embedded = {part.bundle};
        Plan plan(part.query, stores, demand);
        const auto make = [&](const Candidate& candidate) -> std::optional<Built> {
            if (candidate.origin == Origin::source)
                return driver.compile_library(part.source());
            // An offline compiler makes only executables, even of a library that has kernels.
            if (candidate.blob.format != BlobFormat::driver)
                return std::nullopt;
            return driver.open_library(read_payload(candidate.entry));
        };
        std::optional<Found> found = search_.walk(plan, make, part.unit().name + ", ");
        if (!found)
            search_.give_up();
        used_blob_ |= found->origin == Origin::embedded;
        return std::move(*found);
    }

    std::optional<Found> link_with_libraries(const Compilation& text, Demand demand) {
        const Driver& driver = request_.driver;
        std::optional<Built> own = search_.attempt("run-time source", [&] {
            return parts_.empty() ? driver.build_source({text}) : driver.compile(text);
        });
        if (!own)
            search_.give_up();
        if (parts_.empty())
            return Found{std::move(*own), Origin::source};

        Origin origin = Origin::embedded;
        std::vector<Built> objects;
        objects.push_back(std::move(*own));
        for (const Part& part : parts_) {
            Found library = open(part, demand);
            origin = std::max(origin, library.origin);
            objects.push_back(std::move(library.built));
        }
        std::optional<Built> linked = search_.attempt("linked program", [&] {
            try {
                return driver.link(objects, text.options.text());
            } catch (const Error& error) {
                throw Error(error.code(), error.what() + undefined_functions_hint(texts(text)),
                            error.build_log());
            }
        });
        if (!linked)
            return std::nullopt;
        return Found{std::move(*linked), origin};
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
    bool used_blob_ = false;
};

} // namespace
} // namespace detail

Program link(std::string_view source, const Libraries& libraries, cl_context context, cl_device_id device,
             const Options& options) {
    return detail::naming_errors("link", [&] {
        const detail::Request request(detail::host_api(), context, device, options);
        const auto turn = request.take_turn();
        return detail::Linker(request, libraries).link(source);
    });
}

} // namespace clembed
