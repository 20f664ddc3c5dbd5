#include "programs/result_folder.hpp"

#include "system/outputs.hpp"

#include <algorithm>

namespace clembed::generator {
namespace {

constexpr std::string_view result_extension = ".clresult";

// A result is stored as a container, which brings checksums. Its first entry has the messages, and the others
// the blobs.
std::string encode_result(const CompileResult& result) {
    ContainerBuilder container(best_codec);
    Writer messages;
    messages.string(result.log).strings(result.warnings);
    for (const CompileResult& gap : result.gaps)
        messages.string(gap.device)
            .string(gap.reason)
            .number(static_cast<std::uint64_t>(gap.cause.kind))
            .string(gap.cause.detail)
            .number(gap.excused ? 1 : 0);
    container.add(EntryType::text, {}, "", messages.bytes());
    store_blobs(result.blobs, container);
    return container.bytes();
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

CompileResult decode_result(std::string_view bytes, const Backend& backend) {
    CompileResult result;
    result.device = backend.name();
    result.offline_selector = backend.offline_selector();
    for (const Entry& entry : read_container(bytes)) {
        std::string payload = read_payload(entry);
        if (entry.type == EntryType::blob) {
            result.blobs.push_back({decode_blob(entry.metadata), std::move(payload), entry.key});
        } else {
            Reader messages(payload);
            result.log = messages.string();
            result.warnings = messages.strings();
            while (!messages.at_end())
                result.gaps.push_back(decode_gap(messages));
        }
    }
    return result;
}

} // namespace

CompileResult ResultFolder::reuse_or_make(const ProgramInputs& inputs, const Backend& backend,
                                          const Settings& recorded) {
    Writer everything;
    everything.string(toolchain_).string(encode(inputs.program)).string(encode(recorded));
    everything.string(backend.name()).string(encode(backend.device()));
    for (const Entry& blob : inputs.prebuilt)
        everything.string(blob.metadata).fixed(blob.checksum, 8);
    const fs::path file = path_ / cat({to_string(digest(everything.bytes())), result_extension});
    {
        const std::lock_guard lock(mutex_);
        used_.insert(file);
    }

    try {
        return decode_result(read_file(file), backend);
    } catch (const Error&) {
        // It is missing or damaged.
    }
    CompileResult result = make_blobs(inputs, backend, recorded);
    if (would_come_again(result))
        write_output(file, encode_result(result));
    return result;
}

void ResultFolder::remove_unused() const {
    std::error_code missing;
    for (const fs::directory_entry& file : fs::directory_iterator(path_, missing))
        if (file.path().extension() == result_extension && used_.count(file.path()) == 0)
            fs::remove(file.path(), missing);
}

} // namespace clembed::generator
