#include "commands/flags.hpp"
#include "emit/cpp_files.hpp"
#include "emit/typed_headers.hpp"
#include "stores/pack_file.hpp"
#include "system/outputs.hpp"

namespace clembed::generator {

int run_typed(const Invocation& invocation) {
    TypedTarget target;
    std::vector<fs::path> inputs;
    std::string header;
    fs::path stamp;
    bool no_link_opencl = false;
    po::options_description flags = make_flags();
    auto add = flags.add_options();
    add("namespace", text_into(target.scope, "ns")->required(), "The target's C++ namespace.");
    add("input", paths_into(inputs, "file")->required(), "The --pack of a `compile --typed`.");
    add("header", text_into(header, "path")->required(),
        "As for `declare`. Output: <path>_typed.hpp and <path>_typed.h. An unchanged file is not written.");
    add("no-link-opencl", po::bool_switch(&no_link_opencl), "As NO_LINK_OPENCL.");
    add("stamp", path_into(stamp, "file"),
        "Output: an empty file that is always written, for the build tool.");
    if (!parse_flags(invocation, flags))
        return 0;
    const fs::path cpp_header = fs::u8path(header + "_typed.hpp");
    const fs::path c_header = fs::u8path(header + "_typed.h");
    check_outputs({cpp_header, c_header, stamp}, {inputs});
    check_names({target.scope, {}});

    target.header = fs::u8path(header).filename().u8string();
    target.links_opencl = !no_link_opencl;
    for (const fs::path& input : inputs) {
        const detail::PackFile file(input);
        file.reading([&] {
            for (const ProgramInfo& program : programs_in(file.entries())) {
                std::optional<Signatures> kernels = read_signatures(program, file.entries());
                if (!kernels)
                    refuse({"it has no signatures of ", program.name, ". Compile that program with --typed"});
                target.programs.push_back({program, std::move(*kernels)});
            }
        });
    }
    const TypedHeaders headers = typed_headers(target);
    update_output(cpp_header, headers.cpp);
    update_output(c_header, headers.c);
    if (!stamp.empty())
        write_output(stamp, "");
    return 0;
}

} // namespace clembed::generator
