// Reads a container as a load does. Each input is tried as it is, and again with its checksums made right.
#include "fuzzing.hpp"
#include "support/forgery.hpp"

#include "core/format/stored_sources.hpp"
#include "core/select/effective_settings.hpp"
#include "core/select/matching.hpp"
#include "core/select/plan.hpp"
#include "stores/pack_file.hpp"

#include <algorithm>

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max_size);

namespace clembed::test {
namespace {

using namespace core;
using namespace detail;

template <typename Decode>
auto decode_stably(std::string_view bytes, Decode decode) {
    auto record = decode(bytes);
    require(encode(decode(encode(record))) == encode(record), "a record is read as it was written");
    return record;
}

void walk_plan(const Entries& entries, const Query& query) {
    PackedProgram store;
    store.blobs = entries;
    Plan plan(query, {{&store}});
    while (const Candidate* candidate = plan.next())
        describe(*candidate);
    for (const Rejection& rejection : plan.take_rejections())
        describe(rejection);
}

void use_program(const Entries& entries, const ProgramInfo& program) {
    for (std::size_t i = 0; i < program.units.size(); ++i) {
        const Unit& unit = program.units[i];
        const Identity device;
        const Query query = query_for(program, i, device, {},
                                      [&](const Unit& named) { return read_vocabulary(entries, named); });
        walk_plan(entries, query);
        succeeds([&] { read_vocabulary(entries, unit).can_name("TILE_4"); });
        succeeds([&] { assemble(entries, unit, query.settings); });
    }
}

void use_entry(const Entries& entries, const Entry& entry) {
    if (entry.type == EntryType::program)
        use_program(entries, decode_stably(entry.metadata, decode_program));
    if (entry.type == EntryType::blob) {
        // With the device that the blob names, the most checks of its matching rule are reached.
        const BlobInfo blob = decode_stably(entry.metadata, decode_blob);
        const Unit unit;
        walk_plan({entry}, {blob.device, entry.key, blob.recorded, {}, {&unit}, [](const Unit&) {
                                return Vocabulary();
                            }});
    }
    const std::string payload = read_payload(entry);
    require(payload.size() == entry.size, "a payload has the size that the index gives");
    if (entry.type == EntryType::tree)
        decode_stably(payload, decode_tree);
}

void use_forged(std::string bytes) {
    bytes.resize(std::max(bytes.size(), header_size));
    bytes.replace(0, container_magic.size(), container_magic);
    overwrite(bytes, version_offset, format_version, 4);
    overwrite(bytes, total_size_offset, bytes.size(), 8);
    repair_header_checksums(bytes);
    Entries entries = read_container(bytes);
    for (Entry& entry : entries)
        entry.checksum = checksum(entry.stored);
    for (const Entry& entry : entries)
        succeeds([&] { use_entry(entries, entry); });
}

std::string mutated(std::string bytes) {
    const std::size_t size = bytes.size();
    bytes.resize(size + 64);
    bytes.resize(LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(bytes.data()), size, bytes.size()));
    return bytes;
}

// Changes an entry's metadata or its decoded payload, and keeps the container around it whole.
std::string with_mutated_entry(std::string_view bytes, unsigned choice) {
    Entries entries = read_container(bytes);
    if (entries.empty())
        return {};
    Entry& entry = entries[choice % entries.size()];
    const bool has_metadata = !entry.metadata.empty();
    const std::string part = mutated(has_metadata ? std::string(entry.metadata) : read_payload(entry));
    if (has_metadata)
        entry.metadata = part;
    else
        entry = plain_entry(entry.type, entry.key, "", part);
    return write_container(entries);
}

} // namespace

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t max_size,
                                               unsigned seed) {
    std::string bytes;
    if (seed % 3 != 0)
        succeeds([&] { bytes = with_mutated_entry(as_text(data, size), seed / 3); });
    if (bytes.empty() || bytes.size() > max_size)
        return LLVMFuzzerMutate(data, size, max_size);
    std::copy(bytes.begin(), bytes.end(), data);
    return bytes.size();
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string_view bytes = as_text(data, size);
    if (succeeds([&] { read_container(bytes); }))
        require(container_size(bytes) == size, "a scan finds every container that can be read");
    succeeds([&] { use_forged(std::string(bytes)); });
    return 0;
}

} // namespace clembed::test
