#include "commands/policy_flags.hpp"
#include "emit/cpp_files.hpp"
#include "emit/depfile.hpp"
#include "programs/compile_program.hpp"
#include "programs/declaration.hpp"
#include "sources/store_unit.hpp"
#include "system/outputs.hpp"

#include <algorithm>

namespace clembed::generator {
namespace {

struct CompileFlags : PolicyFlags {
    ProgramInfo program;
    Strings definitions;
    Strings options;
    Strings variant_definitions;
    Strings includes;
    Strings library_includes;
    Paths link_folders;
    ProgramFiles files;
    fs::path cpp;
    fs::path pack;
    fs::path depfile;
    fs::path folders;
    fs::path scan;
};

po::options_description describe_flags(CompileFlags& into) {
    po::options_description flags = make_flags();
    auto add = flags.add_options();
    add("namespace", text_into(into.program.scope, "ns")->required(), "The target's C++ namespace.");
    add("name", text_into(into.program.name, "name")->required(), "The program's C++ name.");
    add("stem", text_into(into.program.stem, "text"),
        "Its other name for catalog.find(). Default: the name.");
    add("source", paths_into(into.files.sources, "file")->required(),
        "A file of the program. Several are joined, in order.");
    add("library", po::bool_switch(&into.program.library), "It is a kernel library.");
    add("link", paths_into(into.files.libraries, "file"),
        "The pack, or the static library, of a kernel library.");
    add("link-folders", paths_into(into.link_folders, "file"), "The --folders of such a library.");
    add("include", texts_into(into.includes, "dir"), "As INCLUDE_DIRECTORIES.");
    add("library-include", texts_into(into.library_includes, "dir"),
        "Searched after the program's own folders.");
    add("root", paths_into(into.files.roots, "dir"),
        "Files below it are embedded under names relative to it.");
    add("define", texts_into(into.definitions, "NAME=value"), "As DEFINITIONS.");
    add("option", texts_into(into.options, "option"), "As OPTIONS. Write --option=-cl-mad-enable.");
    add("variant", text_into(into.program.variant, "name"), "The variant that this program is.");
    add("variant-define", texts_into(into.variant_definitions, "NAME=value"),
        "A definition of that variant.");
    add("for", po::value<Strings>()->value_name("selector"), "Starts a FOR clause.");
    add("for-option", po::value<Strings>()->value_name("option"), "An option of the last --for.");
    add("recorded", paths_into(into.files.recordings, "file"),
        "As RECORDED: also compile the settings noted there.");
    add("typed", po::bool_switch(&into.policy.typed),
        "As TYPED: store the kernels' signatures, for `typed`.");
    add("cpp", path_into(into.cpp, "file"), "Output: the bundle.");
    add("pack", path_into(into.pack, "file"), "Output: the sources, for `collect` and --link.");
    add("depfile", path_into(into.depfile, "file"), "Output: the files that were read, as a Make rule.");
    add("folders", path_into(into.folders, "file"),
        "Output: a library's include folders, for --link-folders.");
    add("scan", path_into(into.scan, "file"),
        "Only search for the includes. Output: a file that changes when they do. --depfile is then its "
        "rule.");
    return flags;
}

// A --for-option belongs to the --for before it, so these two are read in their order.
std::vector<DeviceSettings> for_clauses(const std::vector<po::option>& options) {
    std::vector<std::pair<std::string, Strings>> written;
    for (const po::option& option : options) {
        if (option.string_key == "for")
            written.push_back({option.value.front(), {}});
        else if (option.string_key == "for-option" && written.empty())
            refuse({"--for-option needs a --for before it"});
        else if (option.string_key == "for-option")
            written.back().second.push_back(option.value.front());
    }
    std::vector<DeviceSettings> clauses;
    clauses.reserve(written.size());
    for (const auto& [selector, values] : written)
        clauses.push_back(parse_for_clause(selector, values));
    return clauses;
}

void define_all(const Strings& lists, Settings& settings) {
    for (const std::string& list : lists)
        for (const std::string& definition : split_list(list))
            settings.define(parse_definition(definition));
}

// Completes `flags.program` and `flags.files` from the flags that hold lists and options.
void declare_program(CompileFlags& flags, const std::vector<po::option>& options) {
    ProgramInfo& program = flags.program;
    check_names({program.scope, {program.name}});
    if (program.stem.empty())
        program.stem = program.name;
    program.local_sizes = flags.local_sizes;

    Unit& unit = program.units.emplace_back();
    unit.name = program.name;
    unit.ships_source = !flags.no_source;
    unit.device_settings = for_clauses(options);
    define_all(flags.definitions, unit.settings);
    unit.settings.add_arguments(option_arguments(flags.options));
    Strings lists = joined(flags.includes, unit.settings.folders);
    define_all(flags.variant_definitions, unit.settings);

    for (const fs::path& file : flags.link_folders)
        lists = joined(lists, split(read_file(file), '\n'));
    for (const std::string& folder : split(join(joined(lists, flags.library_includes), ";"), ';'))
        flags.files.include_directories.push_back(fs::u8path(folder));
}

// The folders in which the programs that link a library find its headers, one on each line.
std::string library_folders(const ProgramFiles& files) {
    Paths folders = files.include_directories;
    for (const fs::path& source : files.sources)
        folders.push_back(fs::absolute(source).parent_path());
    Strings lines;
    for (const fs::path& folder : folders)
        add_once(lines, fs::absolute(folder).u8string() + "\n");
    return join(lines, "");
}

// Removes the folders that hold `output` from a depfile's inputs, up to the top of a CMake build tree. The
// build writes to them, so without --scan the program would compile every time.
Paths without_build_folders(Paths inputs, const fs::path& output) {
    std::error_code missing;
    for (fs::path folder = fs::absolute(output).lexically_normal(); folder.has_relative_path();) {
        folder = folder.parent_path();
        const auto is_it = [&](const fs::path& input) { return fs::equivalent(input, folder, missing); };
        inputs.erase(std::remove_if(inputs.begin(), inputs.end(), is_it), inputs.end());
        if (fs::exists(folder / "CMakeCache.txt", missing))
            break;
    }
    return inputs;
}

// For --scan: only finds the includes, which is quick enough to run whenever a folder changes. The output
// file changes only if the program must compile again.
void scan_includes(CompileFlags& flags) {
    DiskFiles disk(flags.files.include_directories, flags.files.roots);
    ContainerBuilder unused(Codec::none);
    try {
        store_unit(disk, flags.files.sources, flags.program.units.front(), unused);
    } catch (const Error&) {
        // The compile meets the same error, and reports it.
    }
    update_output(flags.scan, disk.inputs().state());
    if (!flags.depfile.empty())
        write_output(flags.depfile, depfile_text(flags.scan, disk.inputs().paths()));
}

} // namespace

int run_compile(const Invocation& invocation) {
    CompileFlags flags;
    const auto options = parse_with_policy(invocation, describe_flags(flags), flags);
    if (!options)
        return 0;
    check_outputs({flags.cpp, flags.pack, flags.depfile, flags.folders, flags.scan},
                  {flags.files.sources,
                   flags.files.libraries,
                   flags.files.recordings,
                   flags.link_folders,
                   flags.policy.prebuilt,
                   {flags.policy.device_list}});
    if (!flags.scan.empty()) {
        declare_program(flags, *options);
        scan_includes(flags);
        return 0;
    }
    if (flags.cpp.empty() || flags.pack.empty())
        refuse({"--cpp and --pack are required. See --help"});
    // After a failure, or a kill, there must be nothing that a second build would accept.
    fs::remove(flags.cpp);
    fs::remove(flags.pack);

    declare_program(flags, *options);
    const auto compiled = compile_program(flags.program, flags.files, flags.policy);
    if (!compiled)
        return 1;
    if (!flags.depfile.empty())
        write_output(flags.depfile,
                     depfile_text(flags.cpp, without_build_folders(compiled->files_read, flags.cpp)));
    if (!flags.folders.empty())
        write_output(flags.folders, library_folders(flags.files));
    write_output(flags.pack, compiled->sources);
    write_output(flags.cpp, bundle_source(compiled->program, flags.files.sources, compiled->blobs));
    return 0;
}

} // namespace clembed::generator
