#include "backends/common/tools.hpp"

#include "backends/common/diagnostics.hpp"
#include "worker/compiler_environment.hpp"

namespace clembed::generator {
namespace {

#ifdef _WIN32
constexpr char path_separator = ';';
constexpr std::string_view program_suffix = ".exe";
#else
constexpr char path_separator = ':';
constexpr std::string_view program_suffix{};
#endif

[[noreturn]] void report_missing(const std::vector<const Tool*>& tools, std::string_view problem) {
    Strings names, packages, variables;
    for (const Tool* tool : tools) {
        names.emplace_back(tool->name);
        packages.emplace_back(tool->package);
        variables.emplace_back(tool->variable);
    }
    const bool one = tools.size() == 1;
    throw Unsupported(
        {Cause::Kind::missing_tool, join(names, ", ")},
        cat({one ? "the tool " : "the tools ", join(names, ", "), problem, ". Install ", join(packages, ", "),
             one ? ", or give its path with " : ", or give their paths with ", join(variables, ", "),
             " or --tool ", one ? tools.front()->name : "<name>", "=<path>"}));
}

bool is_there(const fs::path& path) {
    std::error_code unreadable;
    return fs::exists(path, unreadable);
}

fs::path search_for(const Tool& tool, const BackendContext& context) {
    fs::path path = tool.search != nullptr ? tool.search(tool, context) : fs::path();
    if (path.empty())
        path = program_on_path(tool.name, context);
    return path.empty() ? usual_place_of(tool) : path;
}

} // namespace

fs::path usual_place_of(const Tool& tool) {
    for (const std::string& place : split(tool.places, ' '))
        if (is_there(place))
            return place;
    return {};
}

fs::path program_in(const fs::path& folder, std::string_view name) {
    const fs::path path = folder / cat({name, program_suffix});
    std::error_code unreadable;
    return fs::is_regular_file(path, unreadable) ? fs::absolute(path) : fs::path();
}

fs::path program_on_path(std::string_view name, const BackendContext& context) {
    std::vector<fs::path> folders = context.tool_folders;
    for (const std::string& folder : split(environment("PATH"), path_separator))
        folders.push_back(fs::u8path(folder));
    for (const fs::path& folder : folders)
        if (fs::path path = program_in(folder, name); !path.empty())
            return path;
    return {};
}

fs::path find_tool(const Tool& tool, const BackendContext& context) {
    const auto given = context.tools.find(std::string(tool.name));
    if (given == context.tools.end())
        return search_for(tool, context);
    if (!is_there(given->second))
        report_missing({&tool}, cat({" is not at ", given->second.u8string()}));
    return fs::absolute(given->second);
}

void require_tools(const std::vector<const Tool*>& tools, const BackendContext& context) {
    std::vector<const Tool*> missing;
    for (const Tool* tool : tools)
        if (find_tool(*tool, context).empty())
            missing.push_back(tool);
    if (!missing.empty())
        report_missing(missing, missing.size() == 1 ? " is missing" : " are missing");
}

fs::path Workspace::path_of(const Tool& tool) const {
    fs::path path = find_tool(tool, context_);
    if (path.empty())
        report_missing({&tool}, " is missing");
    return path;
}

Outcome Workspace::attempt(const Tool& tool, const Strings& arguments) const {
    Outcome outcome = run({path_of(tool), arguments, compiler_environment(directory_.path()),
                           directory_.path(), context_.time_limit});
    const std::string end = cat({tool.name, " ", describe_end(outcome, context_.time_limit)});
    if (outcome.end == Outcome::End::timed_out)
        throw Error(CL_BUILD_PROGRAM_FAILURE, end, outcome.output);
    if (outcome.end == Outcome::End::crashed)
        throw Unsupported(end, outcome.output);
    return outcome;
}

std::string Workspace::run_tool(const Tool& tool, const Strings& arguments) const {
    Outcome outcome = attempt(tool, arguments);
    if (outcome.succeeded())
        return std::move(outcome.output);
    throw Unsupported(cat({tool.name, " failed: ", summary_of(outcome.output)}), outcome.output);
}

void Workspace::write(const std::string& file, std::string_view bytes) const {
    write_file(directory_.path() / file, bytes);
}

std::string Workspace::read(const std::string& file) const {
    return read_file(directory_.path() / file);
}

} // namespace clembed::generator
