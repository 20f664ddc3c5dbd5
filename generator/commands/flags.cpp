#include "commands/flags.hpp"

#include "backends/providers.hpp"
#include "packs/container_builder.hpp"

#include <iostream>

namespace clembed::generator {
namespace {

// Replaces each `@file` by its lines. A line `--name=` is dropped, since an empty generator expression leaves
// that behind.
Strings expand_response_files(const Strings& words) {
    Strings expanded;
    for (const std::string& word : words) {
        if (!starts_with(word, "@")) {
            expanded.push_back(word);
            continue;
        }
        for (std::string& line :
             split(replace_all(read_file(fs::u8path(word.substr(1))), "\r\n", "\n"), '\n'))
            if (!starts_with(line, "--") || line.find('=') != line.size() - 1)
                expanded.push_back(std::move(line));
    }
    return expanded;
}

// For a repeatable flag whose values have the form `name=value`.
po::typed_value<Strings>*
assignments_to(const std::function<void(const std::string&, const std::string&)>& assign, const char* flag,
               const char* form) {
    return po::value<Strings>()->value_name(form)->notifier([=](const Strings& texts) {
        for (const std::string& text : texts) {
            const std::size_t sign = text.find('=');
            if (sign == 0 || sign == text.npos)
                refuse({"--", flag, " takes ", form, ", not \"", text, "\""});
            assign(text.substr(0, sign), text.substr(sign + 1));
        }
    });
}

std::uint32_t require_number(const char* flag, const std::string& text) {
    const std::optional<std::uint32_t> number = whole_number(text);
    if (!number)
        refuse({"--", flag, " takes a whole number, not \"", text, "\""});
    return *number;
}

void check_tool_name(const std::string& name) {
    Strings names;
    for (const Tool* tool : known_tools())
        names.emplace_back(tool->name);
    if (!contains(names, name))
        refuse({"--tool knows no \"", name, "\". Use one of ", join(names, ", ")});
}

} // namespace

po::options_description make_flags() {
    po::options_description flags(110, 55);
    flags.add_options()("help,h", "Show this help.");
    return flags;
}

po::typed_value<std::string>* text_into(std::string& text, const char* name) {
    return po::value(&text)->value_name(name);
}

po::typed_value<Strings>* texts_into(Strings& texts, const char* name) {
    return po::value(&texts)->value_name(name);
}

po::typed_value<std::string>* path_into(fs::path& path, const char* name) {
    return po::value<std::string>()->value_name(name)->notifier(
        [&path](const std::string& text) { path = fs::u8path(text); });
}

po::typed_value<Strings>* paths_into(std::vector<fs::path>& paths, const char* name) {
    return po::value<Strings>()->value_name(name)->notifier([&paths](const Strings& texts) {
        for (const std::string& text : texts)
            paths.push_back(fs::u8path(text));
    });
}

void add_jobs_flag(po::options_description& flags, std::uint32_t& jobs) {
    const auto set_jobs = [&jobs](const std::string& text) {
        limit_cores(jobs = require_number("jobs", text));
    };
    flags.add_options()("jobs,j", po::value<std::string>()->value_name("count")->notifier(set_jobs),
                        "How many compile at once. Default: the cores, up to 8.");
}

void add_process_flags(po::options_description& flags, BackendContext& context) {
    context.time_limit = std::chrono::minutes(10);
    const auto set_limit = [&context](const std::string& text) {
        context.time_limit = std::chrono::seconds(require_number("timeout", text));
    };
    auto add = flags.add_options();
    add("timeout", po::value<std::string>()->value_name("seconds")->notifier(set_limit),
        "The time limit of each driver or compiler process; 0 for none. Default: 600.");
    const auto set_variable = [&context](const std::string& name, const std::string& value) {
        set_environment(name, value);
        context.variables.push_back(cat({name, "=", value}));
    };
    add("environment", assignments_to(set_variable, "environment", "NAME=value"),
        "A variable for drivers and compilers.");
}

void add_build_cache_flag(po::options_description& flags, BackendContext& context) {
    context.build_cache = fs::u8path(environment("CLEMBED_BUILD_CACHE"));
    flags.add_options()("build-cache", path_into(context.build_cache, "dir"),
                        "A folder of results that builds share. Default: the variable CLEMBED_BUILD_CACHE.");
}

void add_tool_flags(po::options_description& flags, BackendContext& context) {
    const auto set_tool = [&context](const std::string& name, const std::string& path) {
        check_tool_name(name);
        context.tools[name] = fs::u8path(path);
    };
    auto add = flags.add_options();
    add("tool", assignments_to(set_tool, "tool", "name=path"), "Where an offline compiler's tool is.");
    add("tool-folder", paths_into(context.tool_folders, "dir"), "A folder to search for tools before PATH.");
}

void add_codec_flag(po::options_description& flags, Codec& codec) {
    flags.add_options()("no-compression", po::bool_switch()->notifier([&codec](bool off) {
        codec = off ? Codec::none : best_codec;
    }),
                        "For a runtime that was built with CLEMBED_COMPRESSION=OFF.");
}

std::optional<std::vector<po::option>> parse_flags(const Invocation& invocation,
                                                   const po::options_description& flags,
                                                   std::optional<Operand> operand) {
    po::options_description all;
    all.add(flags);
    po::positional_options_description operands;
    if (operand) {
        all.add_options()("input", path_into(operand->path, operand->name));
        operands.add("input", 1);
    }
    try {
        // Abbreviations would stop working when a later release adds a flag.
        const po::parsed_options parsed =
            po::command_line_parser(expand_response_files(invocation.words))
                .options(all)
                .positional(operands)
                .style(po::command_line_style::unix_style ^ po::command_line_style::allow_guessing)
                .run();
        po::variables_map values;
        po::store(parsed, values);
        if (values.count("help") != 0) {
            std::cout << "Usage: clembed " << invocation.command
                      << (operand ? cat({" <", operand->name, ">"}) : "") << " [options]\n\n"
                      << invocation.summary << "\n\n"
                      << flags;
            return std::nullopt;
        }
        if (operand && operand->required && values.count("input") == 0)
            refuse({"the ", operand->name, " is missing. See --help"});
        po::notify(values);
        return parsed.options;
    } catch (const po::required_option& missing) {
        refuse({missing.get_option_name(), " is missing. See --help"});
    } catch (const po::error& error) {
        refuse({error.what(), ". See --help"});
    }
}

} // namespace clembed::generator
