#include "core/support/fail.hpp"
#include "load/library_headers.hpp"
#include "load/search.hpp"

#include <algorithm>

namespace clembed {
namespace detail {
namespace {

// One library, named by the caller or needed by one that was.
struct Part {
    const BundleStore* contents;
    std::size_t unit;
    Settings effective;
    Digest key;

    const Unit& info() const { return contents->program().units[unit]; }
};

class Linker {
public:
    Linker(const Request& request, const Libraries& libraries) : request_(request), search_(request, "link") {
        for (const Bundle& bundle : libraries)
            add(bundles_.emplace_back(bundle));
    }

    Program link(std::string_view source) {
        const Compilation text = flatten_text(source);
        Writer everything;
        everything.string(text.text).string(text.options);
        for (const Part& part : parts_)
            everything.digest(part.key);
        const Digest key = digest(everything.bytes());
        if (auto built = search_.try_cache(key, text.options))
            return search_.succeed(std::move(*built), Origin::cache);

        std::optional<Built> built = link_with_libraries(text, true);
        // A driver may accept a library's blob and only then find that it cannot link it.
        if (!built && used_blob_ && !request_.embedded_only)
            built = link_with_libraries(text, false);
        if (!built)
            search_.give_up();
        search_.store_in_cache(key, *built, text.options);
        return search_.succeed(std::move(*built), origin_);
    }

private:
    void add(const BundleStore& contents) {
        const ProgramInfo& library = contents.program();
        if (!library.library)
            fail(CL_INVALID_VALUE,
                 {library.name, " is a program: declare it with LIBRARY to link against it"});
        for (std::size_t unit = 0; unit < library.units.size(); ++unit) {
            Settings effective = effective_settings(library.units[unit], request_.driver.identity(), {});
            const Digest key =
                digest(Writer().digest(blob_key(library, unit)).string(encode(effective)).bytes());
            if (std::none_of(parts_.begin(), parts_.end(), [&](const Part& part) { return part.key == key; }))
                parts_.push_back({&contents, unit, std::move(effective), key});
        }
    }

    Compilation flatten_text(std::string_view source) const {
        LibraryHeaders files(source);
        for (const Part& part : parts_)
            if (part.info().ships_source && contains(source, "include"))
                files.add(part.contents->sources(), part.info());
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

    Built open(const Part& part, bool allow_blob) {
        const Driver& driver = request_.driver;
        const std::string& name = part.info().name;
        if (allow_blob) {
            for (const Candidate& candidate : search_.candidates(*part.contents, part.unit, part.effective)) {
                // An offline compiler makes only executables, even of a library that has kernels.
                if (candidate.blob.format != BlobFormat::driver)
                    continue;
                if (auto built = search_.attempt(cat({name, ", ", describe(candidate.blob)}), [&] {
                        return driver.open_library(read_payload(*candidate.entry));
                    })) {
                    used_blob_ = true;
                    return std::move(*built);
                }
            }
        }
        if (request_.embedded_only)
            search_.refuse_to_compile(name + ", source");
        origin_ = Origin::source;
        return require(name + ", source", [&] {
            return driver.compile_library(embedded_source(*part.contents, part.unit, part.effective));
        });
    }

    Built require(std::string_view what, const std::function<Built()>& make) {
        std::optional<Built> built = search_.attempt(what, make);
        if (!built)
            search_.give_up();
        return std::move(*built);
    }

    std::optional<Built> link_with_libraries(const Compilation& text, bool allow_blobs) {
        const Driver& driver = request_.driver;
        if (parts_.empty()) {
            origin_ = Origin::source;
            return require("run-time source", [&] { return driver.build_source({text}); });
        }
        std::vector<Built> objects;
        objects.push_back(require("run-time source", [&] { return driver.compile(text); }));
        for (const Part& part : parts_)
            objects.push_back(open(part, allow_blobs));
        return search_.attempt("linked program", [&] {
            return driver.link(objects, text.options, [&] { return texts(text); });
        });
    }

    std::vector<Compilation> texts(const Compilation& text) const {
        std::vector<Compilation> all{text};
        for (const Part& part : parts_) {
            if (!part.info().ships_source)
                return {};
            all.push_back(embedded_source(*part.contents, part.unit, part.effective));
        }
        return all;
    }

    const Request& request_;
    Search search_;
    std::deque<BundleStore> bundles_;
    std::vector<Part> parts_;
    Origin origin_ = Origin::embedded;
    bool used_blob_ = false;
};

} // namespace
} // namespace detail

Program link(std::string_view source, const Libraries& libraries, cl_context context, cl_device_id device,
             const Options& options) {
    return detail::naming_errors("link", [&] {
        const detail::Request request(context, device, options);
        const auto turn = request.take_turn();
        return detail::Linker(request, libraries).link(source);
    });
}

} // namespace clembed
