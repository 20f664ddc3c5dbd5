#include "load/search.hpp"

#include "core/support/fail.hpp"
#include "core/vendors/vendors.hpp"
#include "stores/cache.hpp"

#include <algorithm>
#include <cstdio>

namespace clembed::detail {
namespace {

void print(const std::string& message) {
    std::fputs(cat({"clembed: ", message, "\n"}).c_str(), stderr);
}

Digest cache_key(Digest program, const Identity& device) {
    return digest(Writer().digest(program).string(encode(device)).bytes());
}

} // namespace

std::optional<Built> Search::attempt(std::string_view what, const std::function<Built()>& make) {
    try {
        Built built = make();
        note(what, "used");
        return built;
    } catch (const Error& error) {
        note(what, error.what());
        code_ = error.code();
        build_log_ = error.build_log();
        return std::nullopt;
    }
}

Candidates Search::find_among(const Entries& blobs, const BundleStore& contents, std::size_t unit,
                              const Settings& effective) const {
    return find_candidates(blobs, contents.program(), unit, request_.driver.identity(), effective,
                           [&](const Unit& named) { return read_vocabulary(contents.sources(), named); });
}

std::optional<Built> Search::try_likely_blobs(const BundleStore& contents, const Settings& effective) {
    if (request_.source_only)
        return std::nullopt;
    return try_blobs(find_among(contents.likely_blobs(), contents, 0, effective).fitting, Tier::machine_code);
}

std::vector<Candidate> Search::candidates(const BundleStore& contents, std::size_t unit,
                                          const Settings& effective) {
    if (request_.source_only) {
        note("blobs", "skipped, since CLEMBED_FORCE=source");
        return {};
    }
    Candidates found = find_among(contents.blobs(), contents, unit, effective);
    if (found.fitting.empty() && found.rejections.empty())
        note("blobs", contents.blob_problem().empty() ? "none was embedded" : contents.blob_problem());
    trace_ += found.rejections;
    return std::move(found.fitting);
}

Built Search::build_blob(const Candidate& candidate) const {
    const BlobInfo& blob = candidate.blob;
    const std::string payload = read_payload(*candidate.entry);
    Built built = tier_of(blob.format) == Tier::il ? request_.driver.build_il(payload, blob.options)
                                                   : request_.driver.build_binary(payload, blob.options);
    const Strings present = blob.kernels.empty() ? Strings() : kernel_names(built.program.get());
    for (const std::string& kernel : blob.kernels)
        if (!contains(present, kernel))
            fail(CL_INVALID_KERNEL_NAME, {"it loaded without the kernel ", kernel});
    return built;
}

std::optional<Built> Search::try_blobs(const std::vector<Candidate>& candidates, Tier tier) {
    for (const Candidate& candidate : candidates) {
        const char* address = candidate.entry->metadata.data();
        if (tier_of(candidate.blob.format) != tier || std::count(tried_.begin(), tried_.end(), address) != 0)
            continue;
        tried_.push_back(address);
        if (auto built = attempt(describe(candidate.blob), [&] { return build_blob(candidate); }))
            return built;
    }
    return std::nullopt;
}

std::optional<Built> Search::try_cache(Digest key, std::string_view options) {
    if (request_.cache_directory.empty() || request_.source_only || request_.embedded_only)
        return std::nullopt;
    const Identity& device = request_.driver.identity();
    if (const std::string_view reason = quirks_of(device).why_no_cache; !reason.empty()) {
        note("cache", cat({"left to the driver: ", reason}));
        return std::nullopt;
    }
    if (names_a_header(options)) {
        note("cache", "not used, since it would miss an edit to the file of -include or -imacros");
        return std::nullopt;
    }
    return attempt("cache", [&] {
        const Cache cache(request_.cache_directory);
        cache_usable_ = true;
        key = cache_key(key, device);
        const std::string bytes = cache.read(key);
        const Entries entries = read_container(bytes);
        const Entry* entry = find_entry(entries, EntryType::blob, key);
        if (entry == nullptr)
            fail_damaged("it belongs to another program");
        return build_blob({entry, decode_blob(entry->metadata)});
    });
}

void Search::store_in_cache(Digest key, const Built& built, const std::string& options) {
    if (!cache_usable_)
        return;
    try {
        BlobInfo blob;
        blob.device = request_.driver.identity();
        blob.options = options;
        blob.kernels = kernel_names(built.program.get());
        key = cache_key(key, blob.device);
        const std::string binary = request_.driver.binary_of(built.program.get());
        Cache(request_.cache_directory)
            .write(key, write_container({plain_entry(EntryType::blob, key, encode(blob), binary)}));
        note("cache", "stored");
    } catch (const Error& error) {
        note("cache", cat({"not stored: ", error.what()}));
    }
}

Program Search::succeed(Built built, Origin origin) const {
    std::string explanation =
        cat({subject_, ": ", to_string(origin), " on ", describe(request_.driver.identity()), trace_});
    if (request_.log)
        print(explanation);
    return {built.program.release(), origin, std::move(built.log), std::move(explanation)};
}

void Search::give_up() const {
    const std::string message = cat({"nothing could be loaded on ", describe(request_.driver.identity()),
                                     trace_, build_log_.empty() ? "" : "\n", trim(build_log_)});
    if (request_.log)
        print(cat({subject_, ": ", message}));
    throw Error(code_, message, build_log_);
}

void Search::refuse_to_compile(std::string_view what) {
    note(what, "not compiled, since require_embedded or CLEMBED_FORCE=embedded is set");
    give_up();
}

Compilation embedded_source(const BundleStore& contents, std::size_t unit, const Settings& effective) {
    const Unit& info = contents.program().units[unit];
    if (!info.ships_source)
        fail(CL_INVALID_BINARY, {info.name, " was built with NO_SOURCE"});
    return assemble(contents.sources(), info, effective);
}

} // namespace clembed::detail
