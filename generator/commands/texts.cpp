#include "commands/policy_flags.hpp"
#include "emit/cpp_files.hpp"
#include "programs/text_entries.hpp"
#include "programs/text_programs.hpp"
#include "system/messages.hpp"
#include "system/outputs.hpp"

namespace clembed::generator {
namespace {

// Reports the recorded texts that cannot be compiled, and returns whether the build may go on.
bool report_unusable(const Recording& recording, const TextPrograms& texts, bool required) {
    Diagnosis diagnosis{{}, recording.warnings, {}};
    for (const std::string& problem : texts.problems) {
        if (required)
            diagnosis.errors.push_back(problem + ". Remove REQUIRED, or delete it from the recording");
        else
            diagnosis.warnings.push_back(problem);
    }
    return report(diagnosis);
}

Wanted wanted_text(const TextProgram& text) {
    const auto locate = [&text](std::string_view log) { return text.with_recorded_places(log); };
    return {text.info, text.sources, text.subject(), {{{}, text.devices}}, locate, true, text.how_recorded};
}

} // namespace

int run_texts(const Invocation& invocation) {
    std::string scope;
    std::string name;
    std::vector<fs::path> recordings;
    std::uint32_t jobs = default_jobs();
    fs::path cpp;
    fs::path pack;
    PolicyFlags shared;
    po::options_description flags = make_flags();
    auto add = flags.add_options();
    add("namespace", text_into(scope, "ns")->required(), "The target's C++ namespace.");
    add("name", text_into(name, "name")->required(), "A C++ name for these texts, for `declare --texts`.");
    add("recorded", paths_into(recordings, "file")->required(), "As RECORDED.");
    add_jobs_flag(flags, jobs);
    add("cpp", path_into(cpp, "file")->required(), "Output: the blobs.");
    add("pack", path_into(pack, "file")->required(), "Output: the sources, for `collect`.");
    if (!parse_with_policy(invocation, flags, shared))
        return 0;
    check_names({scope, {name}});
    check_outputs({cpp, pack}, {recordings, shared.policy.prebuilt, {shared.policy.device_list}});
    fs::remove(cpp);
    fs::remove(pack);

    const Recording recording = read_recordings(recordings);
    ContainerBuilder sources(Codec::none);
    TextPrograms texts = make_text_programs(recording, sources);
    if (!report_unusable(recording, texts, shared.policy.required))
        return 1;
    std::vector<Wanted> wanted;
    for (TextProgram& text : texts.programs) {
        text.info.local_sizes = shared.local_sizes;
        for (Unit& unit : text.info.units)
            unit.ships_source = !shared.no_source;
        sources.add(text.info);
        wanted.push_back(wanted_text(text));
    }
    // The application has the text, so it can compile even what was embedded with NO_SOURCE.
    shared.policy.allow_no_blob = true;
    const std::optional<Strings> containers = build_blobs(wanted, shared.policy, jobs);
    if (!containers)
        return 1;

    std::multimap<Digest, std::string_view> by_key;
    std::deque<std::string> marks;
    for (std::size_t i = 0; i < wanted.size(); ++i) {
        const ProgramInfo& program = wanted[i].program;
        by_key.emplace(blob_key(program, 0), (*containers)[i]);
        for (const Unit& input : program.link_options ? program.units : std::vector<Unit>()) {
            ContainerBuilder container(Codec::none);
            store_input_marks(program, input, read_container((*containers)[i]), container);
            by_key.emplace(object_key(input), marks.emplace_back(container.bytes()));
        }
    }
    write_output(pack, sources.bytes());
    write_output(cpp, texts_source(scope, name, by_key));
    return 0;
}

} // namespace clembed::generator
