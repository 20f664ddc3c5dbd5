#include "commands/shared_flags.hpp"
#include "emit/cpp_files.hpp"
#include "packs/pack_file.hpp"
#include "sources/unit_entries.hpp"

namespace clembed::generator {
namespace {

int run_collect(const Arguments& arguments) {
    check_outputs(arguments, {"cpp", "pack"}, {"input"});
    const std::string scope = arguments.one("namespace");
    check_names({scope, {}});
    ContainerBuilder everything(codec_of(arguments));
    ContainerBuilder shipped(codec_of(arguments));
    for (const std::string& name : arguments.all("input")) {
        const PackFile file(fs::u8path(name));
        file.reading([&] {
            for (const ProgramInfo& program : programs_in(file.entries())) {
                everything.add(program);
                shipped.add(program);
                for (const Unit& unit : program.units) {
                    copy_unit(file.entries(), unit, everything);
                    ship_unit(everything.entries(), unit, shipped);
                }
            }
        });
    }
    if (arguments.has("pack"))
        write_output(arguments.path("pack"), everything.bytes());
    write_output(arguments.path("cpp"), sources_source(scope, shipped.bytes()));
    return 0;
}

} // namespace

Subcommand collect_command() {
    using Kind = Flag::Kind;
    return {"collect",
            "Build step: store the sources of a target's programs, each file once, as C++.",
            {{"namespace", Kind::required, "ns", "The target's C++ namespace."},
             {"input", Kind::repeated, "file", "The --pack of a `compile`."},
             {"cpp", Kind::required, "file", "Output: the sources that ship."},
             {"pack", Kind::optional, "file", "Output: all sources, NO_SOURCE too, for `capture`."},
             no_compression_flag},
            run_collect};
}

} // namespace clembed::generator
