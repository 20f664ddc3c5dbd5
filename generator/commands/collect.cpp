#include "commands/flags.hpp"
#include "emit/cpp_files.hpp"
#include "packs/entry_index.hpp"
#include "sources/unit_entries.hpp"
#include "stores/pack_file.hpp"
#include "system/outputs.hpp"
#include "typed/signatures.hpp"

namespace clembed::generator {

int run_collect(const Invocation& invocation) {
    std::string scope;
    std::vector<fs::path> inputs;
    fs::path cpp;
    fs::path pack;
    Codec codec{};
    po::options_description flags = make_flags();
    auto add = flags.add_options();
    add("namespace", text_into(scope, "ns")->required(), "The target's C++ namespace.");
    add("input", paths_into(inputs, "file"), "The --pack of a `compile`.");
    add("cpp", path_into(cpp, "file")->required(), "Output: the sources that ship.");
    add("pack", path_into(pack, "file"), "Output: all sources, NO_SOURCE too, for `capture`.");
    add_codec_flag(flags, codec);
    if (!parse_flags(invocation, flags))
        return 0;
    check_outputs({cpp, pack}, {inputs});
    check_names({scope, {}});

    ContainerBuilder everything(codec);
    ContainerBuilder shipped(codec);
    for (const fs::path& input : inputs) {
        const detail::PackFile file(input);
        const EntryIndex index(file.entries());
        file.reading([&] {
            for (const ProgramInfo& program : programs_in(file.entries())) {
                const Entries sources = index.sources_of(program);
                everything.add(program);
                shipped.add(program);
                copy_typed_entries(file.entries(), program, everything);
                if (program.units.front().ships_source)
                    copy_typed_entries(file.entries(), program, shipped);
                for (const Unit& unit : program.units) {
                    copy_unit(sources, unit, everything);
                    ship_unit(everything.stored_form_of(sources), unit, shipped);
                }
            }
        });
    }
    if (!pack.empty())
        write_output(pack, everything.bytes());
    write_output(cpp, sources_source(scope, with_recipes_merged(shipped.entries(), codec).bytes()));
    return 0;
}

} // namespace clembed::generator
