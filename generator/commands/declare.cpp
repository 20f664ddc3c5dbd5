#include "commands/flags.hpp"
#include "emit/cpp_files.hpp"
#include "system/outputs.hpp"

namespace clembed::generator {

int run_declare(const Invocation& invocation) {
    Declarations names;
    std::string header;
    fs::path cpp;
    po::options_description flags = make_flags();
    auto add = flags.add_options();
    add("namespace", text_into(names.scope, "ns")->required(), "The target's C++ namespace.");
    add("name", texts_into(names.programs, "name"), "The C++ name of a program, in the catalog's order.");
    add("texts", texts_into(names.texts, "name"), "The --name of a `texts` step.");
    add("header", text_into(header, "path")->required(), "Output: <path>.hpp and <path>.h.");
    add("cpp", path_into(cpp, "file")->required(), "Output: the catalog.");
    if (!parse_flags(invocation, flags))
        return 0;

    if (names.programs.empty() && names.texts.empty())
        refuse({"--name is missing. See --help"});
    check_names(names);
    write_output(fs::u8path(header + ".hpp"), cpp_header(names));
    write_output(fs::u8path(header + ".h"), c_header(names));
    write_output(cpp, catalog_source(names));
    return 0;
}

} // namespace clembed::generator
