#include "programs/capture.hpp"

#include "backends/providers.hpp"
#include "programs/diagnosis.hpp"
#include "programs/selection.hpp"
#include "programs/stored_gaps.hpp"
#include "programs/text_entries.hpp"
#include "programs/text_programs.hpp"
#include "sources/unit_entries.hpp"
#include "stores/pack_file.hpp"
#include "system/messages.hpp"
#include "worker/device_list.hpp"

#include <algorithm>

namespace clembed::generator {
namespace {

// Gives the programs whose source the input holds, and puts the names of the others into `without_source`.
std::vector<ProgramInfo> programs_to_capture(const detail::PackFile& input, Strings& without_source) {
    std::map<std::string, ProgramInfo> distinct;
    for (const ProgramInfo& program : programs_in(input.entries()))
        distinct.emplace(encode(program), program);
    std::vector<ProgramInfo> programs;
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

// Whether the pack will lack a program that was asked for, since the input has no source for it. Capture
// never copies the input's own blobs.
bool omits_a_program(const Strings& without_source, const CaptureRequest& request, const Recording& recording,
                     const TextPrograms& texts) {
    for (const std::string& name : without_source) {
        const auto is_it = [&](const TextProgram& text) { return text.info.qualified_name() == name; };
        if ((!request.recorded_only || recording.loads.count(name) != 0) &&
            std::none_of(texts.programs.begin(), texts.programs.end(), is_it))
            return true;
    }
    return false;
}

void warn_of_unused(const Recording& recording, const CaptureRequest& request,
                    const std::vector<ProgramInfo>& programs) {
    for (const std::string& warning : recording.warnings)
        warn(warning);
    if (!request.recordings.empty() && recording.loads.empty() && recording.texts.empty())
        warn("no load was recorded");
    for (const auto& entry : recording.loads)
        if (std::none_of(programs.begin(), programs.end(),
                         [&](const ProgramInfo& program) { return program.qualified_name() == entry.first; }))
            warn(cat({entry.first, " was recorded, but ",
                      request.input.empty() ? "its source is not in a recording. Name the executable too"
                                            : "is not in " + request.input.u8string()}));
}

Backends capture_backends(const Strings& written, const BackendContext& context) {
    const std::vector<Selector> selectors = parse_selectors(written);
    if (selectors.empty())
        refuse({"--devices none leaves nothing to capture"});
    const LocalDevices devices =
        needs_drivers(selectors) ? devices_for(selectors, list_devices(context.time_limit)) : LocalDevices();
    for (const Selector& selector : selectors)
        if (!selector.is_offline() &&
            std::none_of(devices.begin(), devices.end(),
                         [&](const LocalDevice& device) { return matches(selector, device.identity); }))
            refuse({"no device of this machine matches \"", selector.text, "\". See `clembed devices`"});
    return make_backends(selectors, devices, context);
}

class Capture {
public:
    explicit Capture(Backends backends) : backends_(std::move(backends)) {}

    /// `expected` is false for settings that the program need not compile with.
    void add(const ProgramInputs& inputs, std::string_view subject, const Settings& recorded, bool expected,
             const TextProgram* text = nullptr) {
        for (const auto& backend : backends_)
            if (can_serve(*backend, inputs.program))
                parts_.push_back({&inputs.program, &inputs.sources, text, with_settings(subject, recorded),
                                  expected, &batch_.add(inputs, *backend, recorded)});
    }

    Captured run(const CaptureRequest& request, const BackendContext& context, Codec codec) {
        KeptResults kept({}, context);
        batch_.run(request.jobs, kept, request.progress);
        ContainerBuilder pack(codec);
        Captured captured;
        std::set<const CompileResult*> stored;
        std::map<const ProgramInfo*, StoredGaps> gaps;
        for (const Part& part : parts_) {
            const bool is_new = stored.insert(part.result).second;
            captured.complete &= report_part(part, is_new, request.required);
            if (part.expected)
                add_gaps(*part.result, gaps[part.program]);
            if (!is_new)
                continue;
            pack.add(*part.program);
            store_blobs(*part.result, pack);
            captured.blob_count += part.result->blobs.size();
        }
        const Entries blobs = pack.entries();
        for (const Part& part : parts_) {
            store_gaps(*part.program, gaps[part.program], pack);
            store_outline(*part.program, *part.sources, pack);
            for (const Unit& input : part.program->units)
                store_input_marks(*part.program, input, blobs, pack);
        }
        captured.pack = pack.bytes();
        return captured;
    }

private:
    struct Part {
        const ProgramInfo* program;
        const Entries* sources;
        const TextProgram* text;
        std::string subject;
        bool expected;
        const CompileResult* result;
    };

    // Prints its warnings. Returns false if it should have given a blob for every device, and did not.
    bool report_part(const Part& part, bool with_warnings, bool required) {
        for (const std::string& warning : with_warnings ? part.result->warnings : Strings())
            warn(cat({part.subject, " on ", part.result->device, ": ", warning}));
        bool complete = true;
        for (const CompileResult& result : joined_by_reason(with_gaps_listed({*part.result}))) {
            if (result.kind == CompileResult::Kind::compiled || !part.expected)
                continue;
            // No build tool reads what `capture` prints, so a mistake in the text stays an error.
            const std::string log =
                log_to_show(result, required || result.kind == CompileResult::Kind::failed);
            say(part.text != nullptr ? part.text->with_recorded_places(log) : log);
            if (result.excused)
                report({{describe_problem(part.subject, result)}, {}, {}});
            else if (result.cause.kind != Cause::Kind::missing_tool)
                warn(describe_problem(part.subject, result));
            else if (const std::optional<std::string> warning = given_warnings_.once(part.subject, result))
                warn(*warning);
            complete &= result.excused;
        }
        return complete;
    }

    GivenWarnings given_warnings_;
    Backends backends_;
    Batch batch_;
    std::vector<Part> parts_;
};

} // namespace

Captured capture(const CaptureRequest& request, const BackendContext& context, Codec codec) {
    std::optional<detail::PackFile> input;
    std::vector<ProgramInfo> programs;
    Strings without_source;
    if (!request.input.empty())
        programs =
            input.emplace(request.input).reading([&] { return programs_to_capture(*input, without_source); });
    Recording recording = read_recordings(request.recordings);
    warn_of_unused(recording, request, programs);
    ContainerBuilder text_sources(Codec::none);
    const TextPrograms texts = make_text_programs(recording, text_sources);
    for (const std::string& problem : texts.problems)
        warn(problem);
    const bool has_every_source =
        texts.problems.empty() && !omits_a_program(without_source, request, recording, texts);

    Capture work(capture_backends(request.devices, context));
    std::deque<ProgramInputs> inputs;
    std::set<std::string> names;
    for (const ProgramInfo& program : programs) {
        inputs.push_back({program, input->entries()});
        const RecordedUses& uses = recording.loads[program.qualified_name()];
        if (!request.recorded_only) {
            work.add(inputs.back(), program.qualified_name(), {}, uses.empty());
            names.insert(program.qualified_name());
        }
        for (const auto& use : uses)
            work.add(inputs.back(), program.qualified_name(), use.second.settings, true);
    }
    // The input may hold a text already, from RECORDED.
    for (const TextProgram& text : texts.programs) {
        if (names.count(text.info.qualified_name()) != 0)
            continue;
        inputs.push_back({text.info, text.sources});
        work.add(inputs.back(), text.subject(), {}, true, &text);
    }

    Captured captured = work.run(request, context, codec);
    captured.complete &= has_every_source;
    return captured;
}

} // namespace clembed::generator
