#include "build/compile_program.hpp"

#include "build/diagnosis.hpp"
#include "build/libraries.hpp"
#include "build/prebuilt.hpp"
#include "build/selection.hpp"
#include "sources/store_unit.hpp"
#include "system/messages.hpp"
#include "targets/targets.hpp"
#include "worker/device_list.hpp"

#include <deque>

namespace clembed::generator {
namespace {

std::string subject_of(const ProgramInfo& program, const Paths& sources) {
    const std::string file = sources.front().filename().u8string();
    if (sources.size() > 1)
        return cat({program.name, " (", file, " and more)"});
    return starts_with(file, program.name + ".") ? file : cat({file, " (as ", program.name, ")"});
}

class ProgramBuild {
public:
    ProgramBuild(ProgramInfo program, const ProgramFiles& files, Codec codec)
        : program_(std::move(program)), disk_(files.include_directories, files.roots), blobs_(codec) {
        facts_.subject = subject_of(program_, files.sources);
        try {
            store_unit(disk_, files.sources, program_.units.front(), sources_);
        } catch (const Error& error) {
            throw Error(error.code(), cat({facts_.subject, ": ", error.what()}),
                        disk_.with_full_paths(error.build_log()));
        }
        link_libraries({files.libraries.begin(), files.libraries.end()}, program_, sources_);
        blobs_.add(program_);
    }

    std::optional<CompiledProgram> run(const BlobPolicy& policy, const BackendContext& context) {
        note_policy(policy);
        for (const fs::path& path : policy.prebuilt)
            adopt(packs_.emplace_back(path));
        compile(policy, context);
        for (const Entry& blob : adopted_)
            blobs_.copy(blob);

        const Diagnosis diagnosis = diagnose(facts_);
        if (!policy.optional || !diagnosis.errors.empty())
            print_failed_logs();
        if (!report(diagnosis))
            return std::nullopt;
        sources_.add(program_);
        return CompiledProgram{program_, sources_.bytes(), blobs_.bytes(), disk_.paths()};
    }

private:
    void note_policy(const BlobPolicy& policy) {
        facts_.required = policy.required;
        facts_.optional = policy.optional;
        facts_.library = program_.library;
        for (const Unit& unit : program_.units)
            facts_.needs_a_blob |= !unit.ships_source && !policy.allow_no_blob;
        facts_.selectors_written = !policy.devices.empty();
        const Strings& written = facts_.selectors_written ? policy.devices : policy.default_devices;
        facts_.selectors = parse_selectors(written.empty() ? Strings{"native"} : written);
    }

    void adopt(const PackFile& file) {
        file.reading([&] {
            const Adoption adoption = adopt_blobs(file.entries(), program_, sources_.entries());
            PackResult& result = facts_.packs.emplace_back(PackResult{file.name(), {}, adoption.stale});
            for (const Entry* blob : adoption.blobs) {
                read_payload(*blob); // Damage is reported here, with the pack's name.
                adopted_.push_back(*blob);
                result.adopted.push_back(decode_blob(blob->metadata));
            }
        });
    }

    void compile(const BlobPolicy& policy, const BackendContext& context) {
        LocalDevices devices;
        if (needs_drivers(facts_.selectors))
            devices = policy.device_list.empty() ? usable_devices(list_devices(context.time_limit))
                                                 : read_device_list(policy.device_list);
        for (const LocalDevice& device : devices)
            facts_.devices.push_back(device.identity);
        for (const auto& backend : make_backends(facts_.selectors, devices, context)) {
            if (!can_serve(*backend, program_))
                continue;
            const CompileResult& result = facts_.results.emplace_back(
                make_blobs({program_, sources_.entries(), adopted_}, *backend, {}));
            store_blobs(result, blobs_);
            if (result.kind == CompileResult::Kind::compiled)
                print_log(result.log);
        }
    }

    void print_failed_logs() {
        for (const CompileResult& result : facts_.results)
            print_log(result.log);
    }

    void print_log(const std::string& log) {
        if (!contains(printed_logs_, log))
            say(disk_.with_full_paths(printed_logs_.emplace_back(log)));
    }

    ProgramInfo program_;
    DiskFiles disk_;
    ContainerBuilder sources_{Codec::none};
    ContainerBuilder blobs_;
    std::deque<PackFile> packs_;
    Entries adopted_;
    BuildFacts facts_;
    Strings printed_logs_;
};

} // namespace

std::optional<CompiledProgram> compile_program(ProgramInfo declared, const ProgramFiles& files,
                                               const BlobPolicy& policy, const BackendContext& context,
                                               Codec codec) {
    return ProgramBuild(std::move(declared), files, codec).run(policy, context);
}

} // namespace clembed::generator
