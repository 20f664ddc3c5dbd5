// load() from bundles that hold the blobs of `devices=<count>` devices, made from those of
// `executable=<file>`. The real device comes last, and the pages of the others' payloads cannot be read: a
// load that touches them crashes.
#include "embedded.hpp"
#include "shipped.hpp"

#include <algorithm>
#include <cstring>
#include <deque>
#include <stdexcept>

#include <sys/mman.h>
#include <unistd.h>

namespace bench {
namespace {

// Another model of the same vendor, under the same driver: the kind that takes longest to tell apart.
std::string for_another_device(std::string_view metadata, std::size_t number) {
    core::BlobInfo blob = core::decode_blob(metadata);
    blob.device.name += " " + std::to_string(number);
    if (core::starts_with(blob.device.architecture, "sm_"))
        blob.device.architecture = "sm_" + std::to_string(1000 + number);
    return core::encode(blob);
}

// A copy of `bytes` in which the whole pages of [begin, end) are unreadable.
const void* guarded_copy(const std::string& bytes, std::size_t begin, std::size_t end) {
    void* memory = mmap(nullptr, bytes.size(), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED)
        throw std::runtime_error("mmap failed");
    std::memcpy(memory, bytes.data(), bytes.size());
    const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
    begin = (begin + page - 1) / page * page;
    end = end / page * page;
    if (begin < end && mprotect(static_cast<char*>(memory) + begin, end - begin, PROT_NONE) != 0)
        throw std::runtime_error("mprotect failed");
    return memory;
}

clembed::detail::EmbeddedBytes crowd(const Shipped::Program& program, std::size_t devices) {
    const std::string filler(8192, 'x');
    std::deque<std::string> metadata;
    core::Entries entries{program.description};
    for (std::size_t number = 1; number < devices; ++number) {
        for (const core::Entry& blob : program.blobs) {
            metadata.push_back(for_another_device(blob.metadata, number));
            entries.push_back(core::plain_entry(blob.type, blob.key, metadata.back(), filler));
            entries.back().device_hint = core::device_hint(core::decode_blob(metadata.back()).device);
        }
    }
    entries.insert(entries.end(), program.blobs.begin(), program.blobs.end());
    const std::string bytes = core::write_container(entries);

    std::size_t end = bytes.size();
    for (const core::Entry& blob : program.blobs)
        end -= blob.stored.size();
    return {guarded_copy(bytes, end - metadata.size() * filler.size(), end), bytes.size()};
}

void run(const Arguments& arguments) {
    const Shipped shipped(arguments["executable"]);
    const clembed::detail::EmbeddedBytes sources{shipped.sources.data(), shipped.sources.size()};
    std::deque<clembed::Bundle> bundles;
    std::vector<const clembed::Bundle*> pointers;
    for (const Shipped::Program& program : shipped.programs) {
        bundles.emplace_back(program.name.c_str(), program.stem.c_str(), false,
                             crowd(program, std::stoul(arguments["devices"])), &sources,
                             clembed::detail::EmbeddedKey{}, "");
        pointers.push_back(&bundles.back());
    }
    measure_catalog(arguments, clembed::Catalog(pointers.data(), pointers.size()));
}

} // namespace
} // namespace bench

int main(int argc, char** argv) {
    return bench::run_command(argc, argv, bench::run);
}
