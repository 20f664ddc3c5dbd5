#include "programs/capture.hpp"

#include "commands/flags.hpp"
#include "programs/recording.hpp"
#include "system/outputs.hpp"
#include "system/process.hpp"

#include <chrono>
#include <iostream>

namespace clembed::generator {
namespace {

// Shows progress on one line of the terminal, and clears it at the end. The first second shows nothing.
Batch::Progress progress_line() {
    const auto from = std::chrono::steady_clock::now() + std::chrono::seconds(1);
    return [from](std::size_t done, std::size_t total) {
        if (std::chrono::steady_clock::now() < from)
            return;
        const std::string line = cat({"clembed: compiled ", decimal(done), " of ", decimal(total)});
        std::cerr << '\r' << (done < total ? line : std::string(line.size(), ' ') + '\r') << std::flush;
    };
}

} // namespace

int run_capture(const Invocation& invocation) {
    CaptureRequest request;
    fs::path output;
    BackendContext context;
    Codec codec{};
    po::options_description flags = make_flags();
    auto add = flags.add_options();
    add("output,o", path_into(output, "file.clpack")->required(), "The pack to write.");
    add("devices", texts_into(request.devices, "selector"), "Repeatable. Default: native.");
    add("recorded", paths_into(request.recordings, "file"),
        "Also compile the settings and texts that CLEMBED_RECORD noted there.");
    add("recorded-only", po::bool_switch(&request.recorded_only), "Compile nothing but what was recorded.");
    add("required", po::bool_switch(&request.required),
        "Fail unless every program gets a blob for every device.");
    add_jobs_flag(flags, request.jobs);
    add_build_cache_flag(flags, context);
    add_process_flags(flags, context);
    add_tool_flags(flags, context);
    add_codec_flag(flags, codec);
    if (!parse_flags(invocation, flags, Operand{"executable, library or pack", request.input, false}))
        return 0;
    if (request.recordings.empty() && (request.input.empty() || request.recorded_only))
        refuse({request.recorded_only ? "--recorded-only needs --recorded"
                                      : "the executable, library or pack is missing",
                ". See --help"});
    if (!request.input.empty() && is_recording(request.input))
        refuse({request.input.u8string(), " is a recording. Write --recorded before it"});
    if (errors_go_to_a_terminal())
        request.progress = progress_line();
    check_outputs({output}, {{request.input}, request.recordings});

    const Captured captured = capture(request, context, codec);
    if (captured.blob_count == 0 || (!captured.complete && request.required))
        refuse({output.u8string(),
                " was not written: ", captured.blob_count == 0 ? "nothing compiled" : "a blob is missing"});
    write_output(output, captured.pack);
    std::cout << output.u8string() << ": " << captured.blob_count
              << (captured.blob_count == 1 ? " blob\n" : " blobs\n");
    return 0;
}

} // namespace clembed::generator
