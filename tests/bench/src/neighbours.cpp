// What storing blobs against their neighbours saves and costs in `executable=<file>`. For each vendor, it
// compares the blobs as they are stored with the same blobs, each compressed by itself.
#include "command.hpp"
#include "ratios.hpp"
#include "shipped.hpp"

#include "../../support/platform.hpp"
#include "core/format/unpacker.hpp"

#include <algorithm>
#include <deque>
#include <stdexcept>
#include <tuple>

#include <zstd.h>

namespace bench {
namespace {

constexpr int generators_level = 12;
constexpr std::size_t rounds = 51;

struct Blobs {
    core::Entries as_stored;
    core::Entries alone;
};

/// By format, device name and architecture. A load of all programs on one GPU unpacks one of these sets.
using BlobsOfGpus = std::map<std::tuple<core::BlobFormat, std::string, std::string>, Blobs>;

/// The entry's bytes are added to `frames`.
core::Entry compressed_alone(const core::Entry& blob, std::deque<std::string>& frames) {
    const std::string payload = core::read_payload(blob);
    std::string& frame = frames.emplace_back(ZSTD_compressBound(payload.size()), '\0');
    const std::size_t size =
        ZSTD_compress(frame.data(), frame.size(), payload.data(), payload.size(), generators_level);
    if (ZSTD_isError(size) != 0)
        throw std::runtime_error(ZSTD_getErrorName(size));
    frame.resize(size);
    core::Entry alone = core::plain_entry(blob.type, blob.key, blob.metadata, frame);
    alone.codec = core::Codec::zstd;
    alone.size = payload.size();
    return alone;
}

double stored_bytes(const core::Entries& blobs) {
    std::size_t bytes = 0;
    for (const core::Entry& blob : blobs)
        bytes += blob.stored.size();
    return static_cast<double>(bytes);
}

double milliseconds_to_unpack(const core::Entries& blobs) {
    core::Unpacker unpacker;
    return testing::milliseconds([&] {
        for (const core::Entry& blob : blobs)
            unpacker.unpack(blob);
    });
}

void report_vendor(const std::string& vendor, const BlobsOfGpus& gpus) {
    double as_stored_bytes = 0;
    double alone_bytes = 0;
    double worst_ratio = 0;
    double most_added = 0;
    for (const auto& [gpu, blobs] : gpus) {
        as_stored_bytes += stored_bytes(blobs.as_stored);
        alone_bytes += stored_bytes(blobs.alone);
        std::vector<double> as_stored(rounds);
        std::vector<double> alone(rounds);
        for (std::size_t round = 0; round < rounds; ++round) {
            as_stored[round] = milliseconds_to_unpack(blobs.as_stored);
            alone[round] = milliseconds_to_unpack(blobs.alone);
        }
        worst_ratio = std::max(worst_ratio, median(as_stored) / median(alone));
        most_added = std::max(most_added, median(as_stored) - median(alone));
    }
    report_number(vendor + "/sets_of_blobs", static_cast<double>(gpus.size()));
    report_number(vendor + "/stored_bytes", as_stored_bytes);
    report_number(vendor + "/alone_bytes", alone_bytes);
    report_number(vendor + "/worst_unpacking_ratio", worst_ratio);
    report_number(vendor + "/most_added_ms", most_added);
}

void run(const Arguments& arguments) {
    const Shipped shipped(arguments["executable"]);
    std::deque<std::string> frames;
    std::map<std::string, BlobsOfGpus> vendors;
    for (const Shipped::Program& program : shipped.programs)
        for (const core::Entry& blob : program.blobs) {
            const core::BlobInfo info = core::decode_blob(blob.metadata);
            BlobsOfGpus& gpus = vendors[info.selector.substr(0, info.selector.find(':'))];
            Blobs& blobs = gpus[{info.format, info.device.name, info.device.architecture}];
            blobs.as_stored.push_back(blob);
            blobs.alone.push_back(compressed_alone(blob, frames));
        }
    for (const auto& [vendor, gpus] : vendors)
        report_vendor(vendor, gpus);
}

} // namespace
} // namespace bench

int main(int argc, char** argv) {
    return bench::run_command(argc, argv, bench::run);
}
