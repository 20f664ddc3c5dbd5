#include "packs/neighbours.hpp"

#include "core/format/entries.hpp"
#include "core/vendors/vendors.hpp"

#include <deque>
#include <map>
#include <memory>
#include <new>

#if CLEMBED_COMPRESSION
#include <zstd.h>
#endif

namespace clembed::generator {
namespace {

// A blob is stored against a neighbour only if it then has at most this share of its size,
constexpr double largest_share = 0.6;
// and if unpacking it, with all that it depends on, takes at most so many times as long as before.
constexpr double slowest_unpacking = 2.4;

// An estimate, in the time that zstd takes for one compressed byte. Long copies are much quicker.
double unpacking_time(std::size_t stored_size, std::uint64_t size) {
    return static_cast<double>(stored_size) + static_cast<double>(size) / 16;
}

// A blob that later ones may be stored against.
struct Candidate {
    const Entry* entry;
    std::uint64_t offset; ///< Among the container's payloads.
    std::string payload;
    double time;       ///< To unpack it.
    std::size_t depth; ///< How many blobs it depends on.
};

// Only blobs that one compiler made of one text. PTX and SPIR-V must not depend on them, since a load falls
// back on those if the machine code is damaged.
std::optional<BlobFormat> format_to_share(const Entry& entry) {
    if (entry.type != EntryType::blob || entry.codec != Codec::zstd)
        return std::nullopt;
    const BlobInfo blob = decode_blob(entry.metadata);
    const bool shares = blob.is_offline() && rule_for(blob.format).tier == Tier::machine_code;
    return shares ? std::optional(blob.format) : std::nullopt;
}

// The blobs of one format, which come in the order of their architectures.
class Chain {
public:
    /// Changes the entry if that pays, and keeps its new bytes in `storage`. It tries the blob before it, and
    /// else the blobs that this one depends on, which are quicker to unpack.
    void add(Entry& entry, std::uint64_t offset, std::deque<std::string>& storage) {
        const double alone = unpacking_time(entry.stored.size(), entry.size);
        Candidate own{&entry, offset, read_payload(entry), alone, 0};
        for (; !blobs_.empty(); blobs_.pop_back()) {
            const Candidate& neighbour = blobs_.back();
            if (neighbour.depth >= most_neighbours ||
                neighbour.time + unpacking_time(0, entry.size) > slowest_unpacking * alone)
                continue;
            const std::string frame = compress(own.payload, neighbour.payload);
            const double time = neighbour.time + unpacking_time(frame.size(), entry.size);
            if (static_cast<double>(frame.size()) >
                largest_share * static_cast<double>(entry.stored.size())) {
                blobs_.clear();
                break;
            }
            if (time > slowest_unpacking * alone)
                continue;
            entry.codec = Codec::after_neighbour;
            entry.stored = storage.emplace_back(
                neighbour_reference(*neighbour.entry, offset - neighbour.offset) + frame);
            entry.checksum = checksum(entry.stored);
            own.time = time;
            own.depth = neighbour.depth + 1;
            // A blob that adds little would only make the later ones slower.
            if (frame.size() * 20 < neighbour.entry->stored.size())
                return;
            break;
        }
        blobs_.push_back(std::move(own));
    }

private:
    std::vector<Candidate> blobs_; ///< Each is stored against the one before it.
};

} // namespace

std::string compress([[maybe_unused]] std::string_view payload, [[maybe_unused]] std::string_view neighbour) {
#if CLEMBED_COMPRESSION
    // Higher levels cost more time than the drivers take to compile, for a few percent.
    constexpr int level = 12;
    const auto check = [](std::size_t result) {
        if (ZSTD_isError(result) != 0)
            refuse({"zstd failed: ", ZSTD_getErrorName(result)});
        return result;
    };
    thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(),
                                                                                    ZSTD_freeCCtx);
    if (!context)
        throw std::bad_alloc();
    check(ZSTD_CCtx_reset(context.get(), ZSTD_reset_session_and_parameters));
    check(ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, level));
    if (!neighbour.empty()) {
        // The window must reach back into the neighbour. zstd narrows it to what the two need.
        check(ZSTD_CCtx_setParameter(context.get(), ZSTD_c_windowLog, 27));
        check(ZSTD_CCtx_refPrefix(context.get(), neighbour.data(), neighbour.size()));
    }
    std::string stored(ZSTD_compressBound(payload.size()), '\0');
    stored.resize(
        check(ZSTD_compress2(context.get(), stored.data(), stored.size(), payload.data(), payload.size())));
    return stored;
#else
    refuse({"this clembed was built with CLEMBED_COMPRESSION=OFF, and cannot compress"});
#endif
}

std::string write_with_neighbours(Entries entries) {
    std::deque<std::string> storage;
    std::map<BlobFormat, Chain> chains;
    Digest key;
    std::uint64_t offset = 0;
    for (Entry& entry : entries) {
        if (const std::optional<BlobFormat> format = format_to_share(entry)) {
            if (std::exchange(key, entry.key) != entry.key)
                chains.clear();
            chains[*format].add(entry, offset, storage);
        }
        offset += entry.stored.size();
    }
    return write_container(entries);
}

} // namespace clembed::generator
