#include "backends/common/tools.hpp"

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

[[noreturn]] void report_missing(const Tool& tool, std::string_view problem) {
    throw Unsupported(cat({"the tool ", tool.name, problem, ". Install ", tool.package,
                           ", or give its path with ", tool.variable, " or --tool ", tool.name, "=<path>"}));
}

bool is_there(const fs::path& path) {
    std::error_code unreadable;
    return fs::exists(path, unreadable);
}

fs::path search_for(const Tool& tool, const BackendContext& context) {
    fs::path path = tool.search != nullptr ? tool.search(tool, context) : fs::path();
    if (path.empty())
        path = program_on_path(tool.name, context);
    for (const std::string& place : split(tool.places, ' '))
        if (path.empty() && is_there(place))
            path = place;
    return path;
}

} // namespace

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
        report_missing(tool, cat({" is not at ", given->second.u8string()}));
    return fs::absolute(given->second);
}

fs::path Workspace::path_of(const Tool& tool) const {
    fs::path path = find_tool(tool, context_);
    if (path.empty())
        report_missing(tool, " is missing");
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
    std::string_view lines = trim(outcome.output);
    throw Unsupported(cat({tool.name, " failed: ", take_until(lines, '\n')}), outcome.output);
}

void Workspace::write(const std::string& file, std::string_view bytes) const {
    write_file(directory_.path() / file, bytes);
}

std::string Workspace::read(const std::string& file) const {
    return read_file(directory_.path() / file);
}

} // namespace clembed::generator
