#include "build/capture.hpp"

#include "build/recorded_settings.hpp"
#include "build/selection.hpp"
#include "sources/unit_entries.hpp"
#include "stores/pack_file.hpp"
#include "system/messages.hpp"
#include "targets/targets.hpp"
#include "worker/device_list.hpp"

#include <algorithm>
#include <atomic>
#include <future>

namespace clembed::generator {
namespace {

struct Capture {
    const ProgramInfo* program;
    const Backend* backend;
    Settings recorded;
    bool expected = true; ///< False for a template's own settings, which the recorded run never used.
    CompileResult result{};
};

std::vector<ProgramInfo> programs_to_capture(const detail::PackFile& input) {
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

Recording read_recordings(const CaptureRequest& request, const std::vector<ProgramInfo>& programs) {
    Recording recording;
    for (const fs::path& path : request.recordings) {
        const std::string name = path.u8string();
        const std::string text = read_file(path);
        try {
            if (!read_recording(text, recording))
                warn(cat({name, ": the last line has no line end, so it is left out"}));
        } catch (const Error& error) {
            refuse({name, ", ", error.what()});
        }
    }
    if (!request.recordings.empty() && recording.empty())
        warn("no load was recorded");
    for (const auto& entry : recording)
        if (std::none_of(programs.begin(), programs.end(),
                         [&](const ProgramInfo& program) { return program.qualified_name() == entry.first; }))
            warn(cat({entry.first, " was recorded, but is not in ", request.input.u8string()}));
    return recording;
}

// Settings that give the same program on a device are compiled once.
void list_captures(const Entries& sources, const ProgramInfo& program, const Backend& backend,
                   const std::map<std::string, Settings>& recorded, std::vector<Capture>& captures) {
    const std::size_t own = captures.size();
    captures.push_back({&program, &backend, {}, recorded.empty()});
    for (const auto& entry : recorded) {
        const auto same = std::find_if(
            captures.begin() + static_cast<std::ptrdiff_t>(own), captures.end(), [&](const Capture& listed) {
                return give_same_program(sources, program.units.front(), backend.device(), listed.recorded,
                                         entry.second);
            });
        if (same != captures.end())
            same->expected = true;
        else
            captures.push_back({&program, &backend, entry.second});
    }
}

void run_in_parallel(const Entries& sources, std::vector<Capture>& captures, std::uint32_t jobs) {
    std::atomic<std::size_t> next = 0;
    std::vector<std::future<void>> threads;
    while (threads.size() < std::clamp<std::size_t>(jobs, 1, captures.size()))
        threads.push_back(std::async(std::launch::async, [&] {
            for (std::size_t i = next++; i < captures.size(); i = next++)
                captures[i].result =
                    make_blobs({*captures[i].program, sources}, *captures[i].backend, captures[i].recorded);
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

Backends capture_backends(const Strings& written, const BackendContext& context) {
    const std::vector<Selector> selectors = parse_selectors(written.empty() ? Strings{"native"} : written);
    if (selectors.empty())
        refuse({"--devices none leaves nothing to capture"});
    const LocalDevices devices =
        needs_drivers(selectors) ? usable_devices(list_devices(context.time_limit)) : LocalDevices();
    for (const Selector& selector : selectors)
        if (!selector.is_offline() &&
            std::none_of(devices.begin(), devices.end(),
                         [&](const LocalDevice& device) { return matches(selector, device.identity); }))
            refuse({"no device of this machine matches \"", selector.text, "\". See `clembed devices`"});
    return make_backends(selectors, devices, context);
}

} // namespace

Captured capture(const CaptureRequest& request, const BackendContext& context, Codec codec) {
    const detail::PackFile input(request.input);
    const std::vector<ProgramInfo> programs = input.reading([&] { return programs_to_capture(input); });
    Recording recording = read_recordings(request, programs);
    const Backends backends = capture_backends(request.devices, context);

    std::vector<Capture> captures;
    for (const ProgramInfo& program : programs)
        for (const auto& backend : backends)
            if (can_serve(*backend, program))
                list_captures(input.entries(), program, *backend, recording[program.qualified_name()],
                              captures);
    if (!captures.empty())
        run_in_parallel(input.entries(), captures, request.jobs);

    ContainerBuilder pack(codec);
    Captured captured;
    for (const Capture& each : captures) {
        captured.complete &= report_capture(each);
        pack.add(*each.program);
        store_blobs(each.result, pack);
        captured.blob_count += each.result.blobs.size();
    }
    captured.pack = pack.bytes();
    return captured;
}

} // namespace clembed::generator
