#include "programs/compile_program.hpp"

#include "programs/libraries.hpp"
#include "programs/typed_program.hpp"
#include "sources/store_unit.hpp"
#include "system/messages.hpp"

#include <new>

namespace clembed::generator {
namespace {

std::string subject_of(const ProgramInfo& program, const Paths& sources) {
    const std::string file = sources.front().filename().u8string();
    if (sources.size() > 1)
        return cat({program.name, " (", file, " and more)"});
    return starts_with(file, program.name + ".") ? file : cat({file, " (as ", program.name, ")"});
}

} // namespace

std::optional<CompiledProgram> compile_program(ProgramInfo program, const ProgramFiles& files,
                                               const BlobPolicy& policy) try {
    const std::string subject = subject_of(program, files.sources);
    DiskFiles disk(files.include_directories, files.roots);
    ContainerBuilder sources(Codec::none);
    try {
        store_unit(disk, files.sources, program.units.front(), sources);
    } catch (const Error& error) {
        throw Error(error.code(), cat({subject, ": ", error.what()}),
                    disk.with_full_paths(error.build_log()));
    }
    link_libraries({files.libraries.begin(), files.libraries.end()}, program, sources);

    Wanted wanted{program, sources.entries(), subject, {}, [&](std::string_view log) {
                      return disk.with_full_paths(log);
                  }};
    Recording recording = read_recordings(files.recordings);
    for (const auto& entry : recording.loads[program.qualified_name()])
        wanted.uses.push_back(entry.second);
    std::optional<TypedProgram> typed;
    if (policy.typed)
        typed.emplace(program, sources, wanted, policy);
    sources.add(program);

    // The build tool runs several programs at once, so only a recording's many settings get threads.
    std::optional<Strings> blobs = build_blobs({wanted}, policy, wanted.uses.size() > 1 ? default_jobs() : 1);
    if (!blobs) {
        say(disk.host_string_notes());
        return std::nullopt;
    }
    if (typed && !typed->finish(blobs->front()))
        return std::nullopt;
    return CompiledProgram{program, sources.bytes(), std::move(blobs->front()), disk.inputs().paths()};
} catch (const std::bad_alloc&) {
    refuse({"memory ran out while ", program.qualified_name(), " was built from ",
            files.sources.front().u8string()});
}

} // namespace clembed::generator
