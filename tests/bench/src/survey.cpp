// Reports the sizes of what `executable=<file>` embeds, and can take things out of it:
//
//   blobs=<folder>   write each program's best blob and its options there, for the floor
//   ptx=<folder>     write each program's PTX there
//   pack=<file>      write a pack in which the first program's blob is `payload=<bytes>` of noise
#include "command.hpp"
#include "shipped.hpp"

#include <algorithm>
#include <random>

namespace bench {
namespace {

void write_best_blobs(const Shipped& shipped, const std::filesystem::path& folder) {
    for (const Shipped::Program& program : shipped.programs) {
        const core::Entry& best = program.blobs.front();
        write_file(folder / (program.stem + ".bin"), core::read_payload(best));
        write_file(folder / (program.stem + ".options"), core::decode_blob(best.metadata).options);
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
        write_best_blobs(shipped, arguments["blobs"]);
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
