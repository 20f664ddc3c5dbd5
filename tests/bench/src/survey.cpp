// Reports the sizes of what `executable=<file>` embeds, and can take things out of it:
//
//   blobs=<folder>   write there each program's first blob that fits `platform=<part of its name>`, and the
//   options
//                    of its load, for the floor
//   ptx=<folder>     write each program's PTX there
//   pack=<file>      write a pack in which the first program's blob is `payload=<bytes>` of noise
#include "command.hpp"
#include "shipped.hpp"

#include "../../support/platform.hpp"
#include "core/select/matching.hpp"
#include "opencl/identify.hpp"

#include <algorithm>
#include <random>

namespace bench {
namespace {

void write_best_blobs(const Shipped& shipped, const std::string& platform,
                      const std::filesystem::path& folder) {
    const core::Identity device =
        clembed::detail::identify(*clembed::detail::linked_api, testing::devices_of(platform).front());
    for (const Shipped::Program& program : shipped.programs) {
        const auto best =
            std::find_if(program.blobs.begin(), program.blobs.end(), [&](const core::Entry& blob) {
                return !core::device_mismatch(core::decode_blob(blob.metadata), device);
            });
        testing::require(best != program.blobs.end(), "finding a blob of " + program.stem);
        write_file(folder / (program.stem + ".bin"), core::read_payload(*best));
        write_file(folder / (program.stem + ".options"),
                   core::load_options(core::decode_blob(best->metadata), device));
    }
}

void write_ptx(const Shipped& shipped, const std::filesystem::path& folder) {
    for (const Shipped::Program& program : shipped.programs)
        for (const core::Entry& blob : program.blobs)
            if (core::decode_blob(blob.metadata).format == core::BlobFormat::ptx) {
                const std::string ptx = core::read_payload(blob);
                write_file(folder / (program.stem + ".ptx"), ptx.substr(0, ptx.find('\0')));
            }
}

// The noise is labelled for a device that does not exist, so no driver is ever given it.
void write_noise_pack(const Shipped::Program& program, std::size_t size, const std::filesystem::path& path) {
    std::string noise(size, '\0');
    std::generate(noise.begin(), noise.end(),
                  [random = std::mt19937()]() mutable { return static_cast<char>(random()); });
    core::BlobInfo blob = core::decode_blob(program.blobs.front().metadata);
    blob.format = core::BlobFormat::driver;
    blob.device.name = "noise";
    const std::string metadata = core::encode(blob);
    const core::Entry entry =
        core::plain_entry(core::EntryType::blob, program.blobs.front().key, metadata, noise);
    write_file(path, core::write_container({program.description, entry}));
}

void run(const Arguments& arguments) {
    const Shipped shipped(arguments["executable"]);
    std::uint64_t raw = 0;
    for (const Shipped::Program& program : shipped.programs)
        for (const core::Entry& blob : program.blobs)
            raw += blob.size;
    report_number("embedded_bytes", static_cast<double>(shipped.total_size));
    report_number("source_bytes", static_cast<double>(shipped.sources.size()));
    report_number("raw_blob_bytes", static_cast<double>(raw));

    if (!arguments["blobs"].empty())
        write_best_blobs(shipped, arguments["platform"], arguments["blobs"]);
    if (!arguments["ptx"].empty())
        write_ptx(shipped, arguments["ptx"]);
    if (!arguments["pack"].empty())
        write_noise_pack(shipped.programs.at(0), std::stoul(arguments["payload"]), arguments["pack"]);
}

} // namespace
} // namespace bench

int main(int argc, char** argv) {
    return bench::run_command(argc, argv, bench::run);
}
