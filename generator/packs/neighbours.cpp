#include "packs/neighbours.hpp"

#include "core/format/entries.hpp"
#include "core/vendors/vendors.hpp"

#include <deque>
#include <map>
#include <utility>

namespace clembed::generator {
namespace {

// A blob is stored against a neighbour only if it then has at most this share of its size,
constexpr double largest_share = 0.6;
// and if unpacking it, with all that it depends on, takes at most so many times as long as before.
constexpr double slowest_unpacking = 2.4;
// A blob that adds less than this share to its neighbour would only make later blobs slower, so they skip it.
constexpr double least_useful_share = 0.05;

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
    // Neighbouring cubins differ most, and level 16 takes an eighth off their frames. Other formats gain
    // little.
    Chain(BlobFormat format, Frames& frames)
        : level_(format == BlobFormat::cubin ? 16 : usual_level), frames_(frames) {}

    /// Changes the entry if that pays, and keeps its new bytes in `storage`.
    void add(Entry& entry, std::uint64_t offset, std::deque<std::string>& storage) {
        Candidate own{&entry, offset, read_payload(entry), unpacking_time(entry.stored.size(), entry.size),
                      0};
        const std::optional<std::string> frame = compress_against_best(own);
        if (!frame) {
            blobs_.clear();
            blobs_.push_back(std::move(own));
            return;
        }
        const Candidate& neighbour = blobs_.back();
        entry.codec = Codec::after_neighbour;
        entry.stored =
            storage.emplace_back(neighbour_reference(*neighbour.entry, offset - neighbour.offset) + *frame);
        entry.checksum = checksum(entry.stored);
        own.time = neighbour.time + unpacking_time(frame->size(), entry.size);
        own.depth = neighbour.depth + 1;
        if (share(*frame, neighbour) >= least_useful_share)
            blobs_.push_back(std::move(own));
    }

private:
    static double share(std::string_view frame, const Candidate& blob) {
        return static_cast<double>(frame.size()) / static_cast<double>(blob.entry->stored.size());
    }

    // Tries the last blob, and else those that it depends on, which are quicker to unpack. The one that it
    // takes is then the last. Nothing if each is too different or too slow.
    std::optional<std::string> compress_against_best(const Candidate& own) {
        for (; !blobs_.empty(); blobs_.pop_back()) {
            const Candidate& neighbour = blobs_.back();
            const auto is_too_slow = [&](std::size_t frame_size) {
                return neighbour.time + unpacking_time(frame_size, own.entry->size) >
                       slowest_unpacking * own.time;
            };
            if (neighbour.depth >= most_neighbours || is_too_slow(0))
                continue;
            const std::string& frame = compress({own.payload, neighbour.payload, level_}, frames_);
            if (share(frame, own) > largest_share)
                break;
            if (!is_too_slow(frame.size()))
                return frame;
        }
        return std::nullopt;
    }

    int level_;
    Frames& frames_;
    std::vector<Candidate> blobs_; ///< Each is stored against the one before it.
};

} // namespace

std::string write_with_neighbours(Entries entries, Frames& frames) {
    std::deque<std::string> storage;
    std::map<BlobFormat, Chain> chains;
    Digest key;
    std::uint64_t offset = 0;
    for (Entry& entry : entries) {
        if (const std::optional<BlobFormat> format = format_to_share(entry)) {
            if (std::exchange(key, entry.key) != entry.key)
                chains.clear();
            chains.try_emplace(*format, *format, frames).first->second.add(entry, offset, storage);
        }
        offset += entry.stored.size();
    }
    return write_container(entries);
}

} // namespace clembed::generator
