#include "programs/result_folder.hpp"

#include "system/outputs.hpp"

namespace clembed::generator {
namespace {

constexpr std::string_view result_extension = ".clresult";

// A result is stored as a container, which brings checksums. Its first entry has the messages, and the others
// the blobs.
std::string encode_result(const CompileResult& result) {
    ContainerBuilder container(best_codec);
    container.add(EntryType::text, {}, "", Writer().string(result.log).strings(result.warnings).bytes());
    store_blobs(result.blobs, container);
    return container.bytes();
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
    if (result.kind == CompileResult::Kind::compiled && result.gaps.empty())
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
