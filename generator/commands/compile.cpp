#include "build/declaration.hpp"
#include "build/device_list.hpp"
#include "build/diagnosis.hpp"
#include "build/libraries.hpp"
#include "build/prebuilt.hpp"
#include "commands/shared_flags.hpp"
#include "emit/cpp_files.hpp"
#include "emit/depfile.hpp"
#include "sources/store_unit.hpp"
#include "system/messages.hpp"
#include "worker/launcher.hpp"

namespace clembed::generator {
namespace {

Paths paths_of(const Strings& names) {
    Paths paths;
    for (const std::string& name : names)
        paths.push_back(fs::u8path(name));
    return paths;
}

std::vector<DeviceSettings> for_clauses(const Arguments& arguments) {
    std::vector<std::pair<std::string, Strings>> written;
    for (const Arguments::Item& item : arguments.in_order()) {
        if (item.name == "for")
            written.push_back({item.value, {}});
        else if (item.name == "for-option" && written.empty())
            refuse({"--for-option needs a --for before it"});
        else if (item.name == "for-option")
            written.back().second.push_back(item.value);
    }
    std::vector<DeviceSettings> clauses;
    clauses.reserve(written.size());
    for (const auto& [selector, values] : written)
        clauses.push_back(parse_for_clause(selector, values));
    return clauses;
}

class CompileStep {
public:
    explicit CompileStep(const Arguments& arguments)
        : arguments_(arguments), context_(enter_backend_context(arguments)), program_(declare_program()),
          files_(paths_of(folders_), paths_of(arguments.all("root"))), blobs_(codec_of(arguments)) {}

    int run() {
        read_sources();
        BuildFacts facts = compile();
        for (const fs::path& path : paths_of(arguments_.all("prebuilt")))
            facts.packs.push_back(adopt(PackFile(path)));
        const Diagnosis diagnosis = diagnose(std::move(facts));
        for (const std::string& warning : diagnosis.warnings)
            warn(warning);
        for (const std::string& error : diagnosis.errors)
            say("clembed: " + error);
        if (!diagnosis.errors.empty())
            return 1;
        write_outputs();
        return 0;
    }

private:
    ProgramInfo declare_program() {
        ProgramInfo program;
        program.scope = arguments_.one("namespace");
        program.name = arguments_.one("name");
        program.stem = arguments_.one("stem", program.name);
        program.variant = arguments_.one("variant");
        program.library = arguments_.has("library");
        check_names({program.scope, {program.name}});
        for (const std::string& size : arguments_.all("local-size"))
            if (!contains(program.local_sizes, parse_local_size(size)))
                program.local_sizes.push_back(parse_local_size(size));

        Unit& unit = program.units.emplace_back();
        unit.name = program.name;
        unit.ships_source = !arguments_.has("no-source");
        unit.device_settings = for_clauses(arguments_);
        const auto define = [&](const char* flag) {
            for (const std::string& list : arguments_.all(flag))
                for (const std::string& definition : split_list(list))
                    unit.settings.define(parse_definition(definition));
        };
        define("define");
        const Strings option_folders =
            unit.settings.add_arguments(option_arguments(arguments_.all("option")));
        define("variant-define");
        folders_ = split(join({join(arguments_.all("include"), ";"), join(option_folders, ";"),
                               join(arguments_.all("library-include"), ";")},
                              ";"),
                         ';');
        return program;
    }

    std::string subject() const {
        const Strings sources = arguments_.all("source");
        const std::string file = fs::u8path(sources.front()).filename().u8string();
        if (sources.size() > 1)
            return cat({program_.name, " (", file, " and more)"});
        return starts_with(file, program_.name + ".") ? file : cat({file, " (as ", program_.name, ")"});
    }

    void read_sources() {
        if (!arguments_.has("source"))
            refuse({"--source is missing. See --help"});
        try {
            store_unit(files_, paths_of(arguments_.all("source")), program_.units.front(), sources_);
        } catch (const Error& error) {
            throw Error(error.code(), cat({subject(), ": ", error.what()}),
                        files_.with_full_paths(error.build_log()));
        }
        std::vector<PackFile> libraries;
        for (const fs::path& path : paths_of(arguments_.all("link")))
            libraries.emplace_back(path);
        link_libraries(libraries, program_, sources_);
        blobs_.add(program_);
    }

    BuildFacts compile() {
        BuildFacts facts;
        facts.subject = subject();
        facts.required = arguments_.has("required");
        facts.library = program_.library;
        for (const Unit& unit : program_.units)
            facts.needs_a_blob |= !unit.ships_source && !arguments_.has("allow-no-blob");
        facts.selectors_written = arguments_.has("devices");
        const Strings written = arguments_.all(facts.selectors_written ? "devices" : "default-devices");
        facts.selectors = parse_selectors(written.empty() ? Strings{"native"} : written);
        if (needs_drivers(facts.selectors))
            facts.devices = arguments_.has("device-list") ? read_device_list(arguments_.path("device-list"))
                                                          : list_devices(context_.time_limit).devices;

        std::vector<Selector> usable;
        for (const Selector& selector : facts.selectors)
            if (!program_.library || !selector.is_offline())
                usable.push_back(selector);
        Strings logs;
        for (const auto& backend : select_backends(usable, facts.devices, context_)) {
            const CompileResult& result =
                facts.results.emplace_back(make_blobs(sources_.entries(), program_, *backend, {}));
            store_blobs(result, blobs_);
            if (!contains(logs, result.log))
                say(files_.with_full_paths(logs.emplace_back(result.log)));
        }
        return facts;
    }

    PackResult adopt(const PackFile& file) {
        return file.reading([&] {
            const Adoption adoption = adopt_blobs(file.entries(), program_, sources_.entries());
            PackResult result{file.name(), {}, adoption.stale};
            for (const Entry* blob : adoption.blobs) {
                blobs_.copy(*blob);
                result.adopted.push_back(decode_blob(blob->metadata));
            }
            return result;
        });
    }

    void write_outputs() {
        sources_.add(program_);
        if (arguments_.has("depfile"))
            write_output(arguments_.path("depfile"), depfile_text(arguments_.path("cpp"), files_.paths()));
        write_output(arguments_.path("pack"), sources_.bytes());
        write_output(arguments_.path("cpp"), bundle_source(program_, blobs_.bytes()));
    }

    const Arguments& arguments_;
    BackendContext context_;
    Strings folders_;
    ProgramInfo program_;
    DiskFiles files_;
    ContainerBuilder sources_{Codec::none}; ///< `collect` compresses each file, once for the whole target.
    ContainerBuilder blobs_;
};

int run_compile(const Arguments& arguments) {
    check_outputs(arguments, {"cpp", "pack", "depfile"}, {"source", "link", "prebuilt", "device-list"});
    // After a failure, or a kill, there must be nothing that a second build would accept.
    for (const char* output : {"cpp", "pack"})
        fs::remove(arguments.path(output));
    return CompileStep(arguments).run();
}

} // namespace

Subcommand compile_command() {
    using Kind = Flag::Kind;
    return {"compile",
            "Build step: compile one program, and write its bundle as C++.",
            {{"namespace", Kind::required, "ns", "The target's C++ namespace."},
             {"name", Kind::required, "name", "The program's C++ name."},
             {"stem", Kind::optional, "text", "Its other name for catalog.find(). Default: the name."},
             {"source", Kind::repeated, "file", "A file of the program. Several are joined, in order."},
             {"library", Kind::toggle, "", "It is a kernel library."},
             {"link", Kind::repeated, "file", "The pack, or the static library, of a kernel library."},
             {"include", Kind::repeated, "dir", "As INCLUDE_DIRECTORIES."},
             {"library-include", Kind::repeated, "dir", "Searched after all others."},
             {"root", Kind::repeated, "dir", "Files below it are embedded under names relative to it."},
             {"define", Kind::repeated, "NAME=value", "As DEFINITIONS."},
             {"option", Kind::repeated, "option", "As OPTIONS. Write --option=-cl-mad-enable."},
             {"variant", Kind::optional, "name", "The variant that this program is."},
             {"variant-define", Kind::repeated, "NAME=value", "A definition of that variant."},
             {"for", Kind::repeated, "selector", "Starts a FOR clause."},
             {"for-option", Kind::repeated, "option", "An option of the last --for."},
             {"devices", Kind::repeated, "selector", "As DEVICES."},
             {"default-devices", Kind::repeated, "selector", "As CLEMBED_DEVICES. Default: native."},
             {"device-list", Kind::optional, "file", "From `clembed probe`. Default: ask the drivers."},
             {"prebuilt", Kind::repeated, "file", "As PREBUILT."},
             {"local-size", Kind::repeated, "size", "As LOCAL_SIZES."},
             {"required", Kind::toggle, "", "As REQUIRED."},
             {"no-source", Kind::toggle, "", "As NO_SOURCE."},
             {"allow-no-blob", Kind::toggle, "", "Let --no-source pass without a blob, to capture from."},
             {"cpp", Kind::required, "file", "Output: the bundle."},
             {"pack", Kind::required, "file", "Output: the sources, for `collect` and --link."},
             {"depfile", Kind::optional, "file", "Output: the files that were read, as a Make rule."},
             timeout_flag,
             environment_flag,
             tool_flag,
             no_compression_flag},
            run_compile};
}

} // namespace clembed::generator
