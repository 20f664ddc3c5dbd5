#include "build/device_list.hpp"
#include "build/make_blobs.hpp"
#include "build/recorded_settings.hpp"
#include "commands/shared_flags.hpp"
#include "packs/pack_file.hpp"
#include "sources/unit_entries.hpp"
#include "system/messages.hpp"
#include "worker/launcher.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <iostream>
#include <thread>

namespace clembed::generator {
namespace {

struct Capture {
    const ProgramInfo* program;
    const Backend* backend;
    Settings recorded;
    bool expected = true; ///< False for a template's own settings, which the recorded run never used.
    CompileResult result{};
};

std::vector<ProgramInfo> programs_to_capture(const PackFile& input) {
    std::map<std::string, ProgramInfo> distinct;
    for (const ProgramInfo& program : programs_in(input.entries()))
        distinct.emplace(encode(program), program);
    std::vector<ProgramInfo> programs;
    Strings without_source;
    for (const auto& [bytes, program] : distinct) {
        if (source_size(input.entries(), program))
            programs.push_back(program);
        else
            without_source.push_back(program.qualified_name());
    }
    const std::string problem =
        cat({"it holds no source for ", join(without_source, ", "),
             ". For NO_SOURCE programs, capture from the <target>.clpack that their build writes"});
    if (programs.empty())
        refuse({without_source.empty() ? "it holds no programs" : problem});
    if (!without_source.empty())
        warn(cat({input.name(), ": ", problem}));
    return programs;
}

Recording read_recordings(const Arguments& arguments, const std::vector<ProgramInfo>& programs) {
    Recording recording;
    for (const std::string& name : arguments.all("recorded")) {
        const std::string text = read_file(fs::u8path(name));
        try {
            if (!read_recording(text, recording))
                warn(cat({name, ": the last line has no line end, so it is left out"}));
        } catch (const Error& error) {
            refuse({name, ", ", error.what()});
        }
    }
    if (arguments.has("recorded") && recording.empty())
        warn("no load was recorded");
    for (const auto& entry : recording)
        if (std::none_of(programs.begin(), programs.end(),
                         [&](const ProgramInfo& program) { return program.qualified_name() == entry.first; }))
            warn(cat({entry.first, " was recorded, but is not in ", arguments.one("input")}));
    return recording;
}

// Settings that give the same program on a device are compiled once.
void plan_captures(const Entries& sources, const ProgramInfo& program, const Backend& backend,
                   const std::map<std::string, Settings>& recorded, std::vector<Capture>& plan) {
    const std::size_t own = plan.size();
    plan.push_back({&program, &backend, {}, recorded.empty()});
    for (const auto& entry : recorded) {
        const auto same = std::find_if(
            plan.begin() + static_cast<std::ptrdiff_t>(own), plan.end(), [&](const Capture& planned) {
                return give_same_program(sources, program.units.front(), backend.device(), planned.recorded,
                                         entry.second);
            });
        if (same != plan.end())
            same->expected = true;
        else
            plan.push_back({&program, &backend, entry.second});
    }
}

void run_in_parallel(const Entries& sources, std::vector<Capture>& plan, std::uint32_t jobs) {
    std::atomic<std::size_t> next = 0;
    std::vector<std::future<void>> threads;
    while (threads.size() < std::clamp<std::size_t>(jobs, 1, plan.size()))
        threads.push_back(std::async(std::launch::async, [&] {
            for (std::size_t i = next++; i < plan.size(); i = next++)
                plan[i].result = make_blobs(sources, *plan[i].program, *plan[i].backend, plan[i].recorded);
        }));
    for (std::future<void>& thread : threads)
        thread.get();
}

// Returns whether the capture gave what was expected of it.
bool report_capture(const Capture& capture) {
    const std::string settings = join(to_arguments(capture.recorded), " ");
    const std::string subject =
        cat({capture.program->qualified_name(), settings.empty() ? "" : " with ", settings});
    for (const std::string& warning : capture.result.warnings)
        warn(cat({subject, " on ", capture.result.device, ": ", warning}));
    if (capture.result.kind == CompileResult::Kind::compiled || !capture.expected)
        return true;
    say(capture.result.log);
    warn(describe_problem(subject, capture.result));
    return false;
}

Backends capture_backends(const Arguments& arguments, const std::vector<Selector>& selectors,
                          const BackendContext& context) {
    const std::vector<Identity> devices =
        needs_drivers(selectors) ? list_devices(context.time_limit).devices : std::vector<Identity>();
    for (const Selector& selector : selectors)
        if (select_backends({selector}, devices, context).empty())
            refuse({"no device of this machine matches \"", selector.text, "\". See `clembed devices`"});
    if (selectors.empty())
        refuse({"--devices ", arguments.one("devices"), " leaves nothing to capture"});
    return select_backends(selectors, devices, context);
}

int run_capture(const Arguments& arguments) {
    const BackendContext context = enter_backend_context(arguments);
    const PackFile input(arguments.path("input"));
    check_outputs(arguments, {"output"}, {"input", "recorded"});
    const std::vector<ProgramInfo> programs = input.reading([&] { return programs_to_capture(input); });
    Recording recording = read_recordings(arguments, programs);
    const Backends backends = capture_backends(
        arguments, parse_selectors(arguments.has("devices") ? arguments.all("devices") : Strings{"native"}),
        context);

    std::vector<Capture> plan;
    for (const ProgramInfo& program : programs)
        for (const auto& backend : backends)
            if (!program.library || !backend->device().version.empty())
                plan_captures(input.entries(), program, *backend, recording[program.qualified_name()], plan);
    if (!plan.empty())
        run_in_parallel(input.entries(), plan,
                        arguments.number("jobs", std::min(8U, std::thread::hardware_concurrency())));

    ContainerBuilder pack(codec_of(arguments));
    std::int64_t blobs = 0;
    bool complete = true;
    for (const Capture& capture : plan) {
        complete &= report_capture(capture);
        pack.add(*capture.program);
        store_blobs(capture.result, pack);
        blobs += static_cast<std::int64_t>(capture.result.blobs.size());
    }
    if (blobs == 0 || (!complete && arguments.has("required")))
        refuse({arguments.one("output"),
                " was not written: ", blobs == 0 ? "nothing compiled" : "a blob is missing"});
    write_output(arguments.path("output"), pack.bytes());
    std::cout << arguments.one("output") << ": " << blobs << (blobs == 1 ? " blob\n" : " blobs\n");
    return 0;
}

} // namespace

Subcommand capture_command() {
    using Kind = Flag::Kind;
    return {
        "capture",
        "Compile the sources in a file for this machine's devices, into a pack for PREBUILT.",
        {{"input", Kind::operand, "executable, library or pack", ""},
         {"output,o", Kind::required, "file.clpack", "The pack to write."},
         {"devices", Kind::repeated, "selector", "Repeatable. Default: native."},
         {"recorded", Kind::repeated, "file", "Also compile the settings that CLEMBED_RECORD noted there."},
         {"required", Kind::toggle, "", "Fail unless every program gets a blob for every device."},
         {"jobs,j", Kind::optional, "count", "How many compile at once. Default: the cores, up to 8."},
         timeout_flag,
         environment_flag,
         tool_flag,
         no_compression_flag},
        run_capture};
}

} // namespace clembed::generator
