#include "targets/common/tools.hpp"

#include <algorithm>
#include <array>

namespace clembed::generator {
namespace {

// cmake/offline_tools.cmake searches in the same way.
constexpr int oldest_llvm = 15;
constexpr int newest_llvm = 24;

struct Tool {
    std::string_view name;
    std::string_view variable;
    std::string_view package;
    bool follows_clang;      ///< It must be of clang's own release.
    std::string_view places; ///< Where it is if it is not on PATH.
};

constexpr std::array<Tool, 9> known_tools{{
    {"clang", "CLEMBED_CLANG", "clang 15 or newer", false, ""},
    {"llvm-link", "CLEMBED_LLVM_LINK", "the llvm package of clang's release", true, ""},
    {"llvm-spirv", "CLEMBED_LLVM_SPIRV", "the llvm-spirv package of clang's release", true, ""},
    {"ld.lld", "CLEMBED_LD_LLD", "lld", true, ""},
    {"spirv-val", "CLEMBED_SPIRV_VAL", "spirv-tools", false, ""},
    {"ocloc", "CLEMBED_OCLOC", "intel-ocloc or intel-opencl-icd", false, ""},
    {"ptxas", "CLEMBED_PTXAS", "the CUDA toolkit", false, "/usr/local/cuda/bin/ptxas"},
    {"libclc", "CLEMBED_LIBCLC", "the libclc package of clang's release", false,
     "/usr/lib/clc/nvptx64--nvidiacl.bc /usr/lib64/clc/nvptx64--nvidiacl.bc "
     "/usr/share/clc/nvptx64--nvidiacl.bc"},
    {"rocm-device-libs", "CLEMBED_ROCM_DEVICE_LIBS", "rocm-device-libs", false,
     "/usr/lib/x86_64-linux-gnu/amdgcn/bitcode /usr/lib64/amdgcn/bitcode /opt/rocm/amdgcn/bitcode"},
}};

const Tool& tool_named(const std::string& name) {
    return *std::find_if(known_tools.begin(), known_tools.end(),
                         [&](const Tool& tool) { return tool.name == name; });
}

[[noreturn]] void report_missing(const Tool& tool, std::string_view problem) {
    throw Unsupported(cat({"the tool ", tool.name, problem, ". Install ", tool.package,
                           ", or give its path with ", tool.variable, " or --tool ", tool.name, "=<path>"}));
}

bool is_there(const fs::path& path) {
    std::error_code unreadable;
    return fs::exists(path, unreadable);
}

#ifdef _WIN32
constexpr char path_separator = ';';
constexpr std::string_view program_suffix = ".exe";
#else
constexpr char path_separator = ':';
constexpr std::string_view program_suffix{};
#endif

fs::path program_in(const fs::path& folder, const std::string& name) {
    const fs::path path = folder / cat({name, program_suffix});
    return is_there(path) ? fs::absolute(path) : fs::path();
}

fs::path on_path(const std::string& name) {
    for (const std::string& folder : split(environment("PATH"), path_separator))
        if (fs::path path = program_in(fs::u8path(folder), name); !path.empty())
            return path;
    return {};
}

// Debian keeps a release in /usr/lib/llvm-<n>, and links to its programs as <name>-<n>.
fs::path of_clangs_release(const BackendContext& context, const std::string& name) {
    const fs::path clang = find_tool(context, "clang");
    if (clang.empty())
        return {};
    const fs::path folder = fs::canonical(clang).parent_path();
    if (fs::path beside = program_in(folder, name); !beside.empty())
        return beside;
    const std::string release = folder.parent_path().filename().u8string();
    return starts_with(release, "llvm-") ? on_path(name + release.substr(4)) : fs::path();
}

fs::path search_for(const BackendContext& context, const Tool& tool) {
    const std::string name(tool.name);
    fs::path path = tool.follows_clang ? of_clangs_release(context, name) : fs::path();
    for (int release = newest_llvm; name == "clang" && path.empty() && release >= oldest_llvm; --release)
        path = on_path("clang-" + decimal(release));
    if (path.empty())
        path = on_path(name);
    for (const std::string& place : split(tool.places, ' '))
        if (path.empty() && is_there(place))
            path = place;
    return path;
}

} // namespace

void check_tool_name(const std::string& name) {
    Strings names;
    for (const Tool& tool : known_tools)
        names.emplace_back(tool.name);
    if (!contains(names, name))
        refuse({"--tool knows no \"", name, "\". Use one of ", join(names, ", ")});
}

fs::path find_tool(const BackendContext& context, const std::string& name) {
    const auto given = context.tools.find(name);
    if (given == context.tools.end())
        return search_for(context, tool_named(name));
    if (!is_there(given->second))
        report_missing(tool_named(name), cat({" is not at ", given->second.u8string()}));
    return fs::absolute(given->second);
}

fs::path Workspace::tool(const std::string& name) const {
    fs::path path = find_tool(context_, name);
    if (path.empty())
        report_missing(tool_named(name), " is missing");
    return path;
}

Outcome Workspace::attempt(const std::string& name, const Strings& arguments) const {
    Outcome outcome = run({tool(name), arguments, {}, directory_.path(), context_.time_limit});
    if (outcome.end == Outcome::End::timed_out)
        throw Error(CL_BUILD_PROGRAM_FAILURE, cat({name, " ", describe_end(outcome, context_.time_limit)}),
                    outcome.output);
    if (outcome.end == Outcome::End::crashed)
        throw Unsupported(cat({name, " ", describe_end(outcome, context_.time_limit)}), outcome.output);
    return outcome;
}

std::string Workspace::run_tool(const std::string& name, const Strings& arguments) const {
    Outcome outcome = attempt(name, arguments);
    if (outcome.succeeded())
        return std::move(outcome.output);
    std::string_view lines = trim(outcome.output);
    throw Unsupported(cat({name, " failed: ", take_until(lines, '\n')}), outcome.output);
}

void Workspace::write(const std::string& file, std::string_view bytes) const {
    write_file(directory_.path() / file, bytes);
}

std::string Workspace::read(const std::string& file) const {
    return read_file(directory_.path() / file);
}

Strings joined(Strings first, const Strings& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

} // namespace clembed::generator
