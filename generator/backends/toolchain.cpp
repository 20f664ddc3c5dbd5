#include "backends/toolchain.hpp"

#include "backends/providers.hpp"
#include "system/process.hpp"

#include <set>

namespace clembed::generator {
namespace {

// A tool can be a folder of libraries.
void add_contents(const fs::path& path, Writer& out) {
    if (!fs::is_directory(path)) {
        out.digest(digest(read_file(path)));
        return;
    }
    for (const fs::path& file : std::set<fs::path>(fs::directory_iterator(path), fs::directory_iterator()))
        add_contents(file, out.string(file.filename().u8string()));
}

// A CPU driver compiles for this processor, and its identity may not say which that is. Intel's reports the
// same for AVX2 as for AVX-512.
std::string processor_features() {
    if (fs::exists("/proc/cpuinfo"))
        for (const std::string& line : split(read_file("/proc/cpuinfo"), '\n'))
            if (starts_with_any(line, "flags Features"))
                return line;
    return environment("PROCESSOR_IDENTIFIER");
}

} // namespace

Digest toolchain_digest(const Backend& backend, const BackendContext& context) {
    Writer out;
    add_contents(own_executable(), out);
    for (const InstalledTool& tool : installed_tools(tools_of(backend), context)) {
        out.string(tool.name).number(tool.paths.size());
        for (const fs::path& path : tool.paths)
            add_contents(path, out);
    }
    out.string(backend.name()).string(encode(backend.device())).string(backend.other_inputs());
    if (!backend.offline_selector() && matches(parse_selector("cpu"), backend.device()))
        out.string(processor_features());
    out.string(context.other_system.value_or("")).strings(context.variables);
    return digest(out.bytes());
}

} // namespace clembed::generator
