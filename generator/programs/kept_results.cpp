#include "programs/kept_results.hpp"

#include "backends/toolchain.hpp"
#include "stores/cache_folder.hpp"
#include "system/messages.hpp"
#include "system/outputs.hpp"

#include <algorithm>
#include <utility>

namespace clembed::generator {
namespace {

constexpr std::string_view result_extension = ".clresult";

// Compresses the blobs as a container would. That is done here, since results are made on several threads.
CompileResult with_frames(CompileResult result) {
    ContainerBuilder container(best_codec);
    store_blobs(result.blobs, container);
    result.frames = container.all_frames();
    return result;
}

// A result is stored as a container, which brings checksums. Its first entry has the key and the messages.
// Then come the blobs, each compressed by itself, and an entry for each other frame.
std::string encode_result(const CompileResult& result, Digest key) {
    ContainerBuilder container(best_codec);
    Writer messages;
    messages.string(result.log).strings(result.warnings);
    for (const CompileResult& gap : result.gaps)
        messages.string(gap.device)
            .string(gap.reason)
            .number(static_cast<std::uint64_t>(gap.cause.kind))
            .string(gap.cause.detail)
            .number(gap.excused ? 1 : 0);
    container.add(EntryType::text, key, "", messages.bytes());
    store_blobs(result, container);
    Entries entries = container.entries();
    std::set<std::string_view> stored;
    for (const Entry& entry : entries)
        stored.insert(entry.stored);
    for (const auto& [name, frame] : result.frames)
        if (stored.count(frame) == 0)
            entries.push_back(plain_entry(EntryType::text, name, "", frame));
    return write_container(entries);
}

CompileResult decode_gap(Reader& in) {
    CompileResult gap;
    gap.kind = CompileResult::Kind::unsupported;
    gap.device = in.string();
    gap.offline_selector = parse_selector(gap.device);
    gap.reason = in.string();
    gap.cause = {static_cast<Cause::Kind>(in.number()), std::string(in.string())};
    gap.excused = in.number() != 0;
    return gap;
}

// A gap without a known cause, such as a crash, may not come again.
bool would_come_again(const CompileResult& result) {
    return result.kind == CompileResult::Kind::compiled &&
           std::all_of(result.gaps.begin(), result.gaps.end(),
                       [](const CompileResult& gap) { return gap.cause.kind != Cause::Kind::other; });
}

// Nothing if the file is missing or damaged, or belongs to another key.
std::optional<CompileResult> read_result(const fs::path& file, Digest key, const Backend& backend) try {
    const std::string bytes = read_file(file);
    const Entries entries = read_container(bytes);
    if (entries.empty() || entries.front().key != key)
        return std::nullopt;
    CompileResult result;
    result.device = backend.name();
    result.offline_selector = backend.offline_selector();
    for (const Entry& entry : entries) {
        std::string payload = read_payload(entry);
        if (entry.type == EntryType::blob) {
            if (entry.codec == Codec::zstd)
                result.frames.emplace(frame_key({payload}), entry.stored);
            result.blobs.push_back({decode_blob(entry.metadata), std::move(payload), entry.key});
        } else if (entry.key != key) {
            result.frames.emplace(entry.key, std::move(payload));
        } else {
            Reader messages(payload);
            result.log = messages.string();
            result.warnings = messages.strings();
            while (!messages.at_end())
                result.gaps.push_back(decode_gap(messages));
        }
    }
    return result;
} catch (const Error&) {
    return std::nullopt;
}

} // namespace

Digest KeptResults::key_of(const ProgramInputs& inputs, const Backend& backend, const Settings& recorded) {
    const std::lock_guard lock(mutex_);
    if (toolchains_.count(&backend) == 0)
        toolchains_[&backend] = toolchain_digest(backend, context_);
    Writer everything;
    everything.digest(toolchains_[&backend]).number(compressor_version());
    everything.string(encode(inputs.program)).string(encode(recorded));
    for (const Entry& blob : inputs.prebuilt)
        everything.string(blob.metadata).fixed(blob.checksum, 8);
    return digest(everything.bytes());
}

CompileResult KeptResults::reuse_or_make(const ProgramInputs& inputs, const Backend& backend,
                                         const Settings& recorded) {
    const fs::path& cache = context_.build_cache;
    if (own_folder_.empty() && cache.empty())
        return with_frames(make_blobs(inputs, backend, recorded));
    const Digest key = key_of(inputs, backend, recorded);
    const fs::path own_file = own_folder_ / cat({to_string(key), result_extension});
    if (!own_folder_.empty()) {
        const std::lock_guard lock(mutex_);
        used_.insert(own_file);
    }

    std::optional<CompileResult> result;
    if (!own_folder_.empty() && (result = read_result(own_file, key, backend)))
        return std::move(*result);
    if (!cache.empty() && (result = read_result(detail::cache_file(cache, key), key, backend))) {
        detail::mark_as_used(detail::cache_file(cache, key));
        return std::move(*result);
    }
    result = with_frames(make_blobs(inputs, backend, recorded));
    if (would_come_again(*result)) {
        const std::string bytes = encode_result(*result, key);
        if (!own_folder_.empty())
            write_output(own_file, bytes);
        if (!cache.empty())
            add_to_build_cache(key, bytes);
    }
    return std::move(*result);
}

// No failure of the cache may fail a build.
void KeptResults::add_to_build_cache(Digest key, std::string_view bytes) {
    try {
        std::error_code reported_below;
        fs::create_directories(context_.build_cache, reported_below);
        detail::add_to_cache(context_.build_cache, key, bytes, detail::Access::everyone);
    } catch (const Error& error) {
        const std::lock_guard lock(mutex_);
        if (!std::exchange(has_warned_, true))
            say(cat(
                {"clembed: note: a result is not kept in the build cache: ", without_errors(error.what())}));
    }
}

void KeptResults::remove_unused() const {
    std::error_code missing;
    for (const fs::directory_entry& file : fs::directory_iterator(own_folder_, missing))
        if (file.path().extension() == result_extension && used_.count(file.path()) == 0)
            fs::remove(file.path(), missing);
}

} // namespace clembed::generator
