#include "backends/intel/zebin.hpp"

#include "core/support/bytes.hpp"
#include "core/vendors/intel.hpp"

#include <algorithm>

namespace clembed::generator {
namespace {

// A zebin is a 64-bit ELF file. Its section .ze_info describes the kernels, in YAML.
std::string_view ze_info_of(std::string_view zebin) {
    constexpr std::uint64_t ze_info_type = 0xff000011;
    if (!starts_with(zebin, "\177ELF\2"))
        return {};
    const auto from = [&](std::uint64_t offset) {
        return zebin.substr(static_cast<std::size_t>(std::min<std::uint64_t>(offset, zebin.size())));
    };
    const auto field = [&](std::uint64_t offset, int size) { return Reader(from(offset)).fixed(size); };
    const std::uint64_t headers = field(0x28, 8), header_size = field(0x3a, 2), count = field(0x3c, 2);
    for (std::uint64_t header = headers; header < headers + count * header_size; header += header_size)
        if (field(header + 4, 4) == ze_info_type)
            return from(field(header + 0x18, 8)).substr(0, static_cast<std::size_t>(field(header + 0x20, 8)));
    return {};
}

} // namespace

void require_loadable(std::string_view zebin, const Architecture& gpu) {
    for (std::string_view lines = ze_info_of(zebin); !lines.empty();) {
        std::string_view value = take_until(lines, '\n');
        const std::string_view key = take_until(value, ':');
        value = trim(value);
        if (trim(key) == "addrmode" && value == "bindless")
            throw Unsupported(
                {Cause::Kind::compiled_again},
                "its images need bindless code on that GPU, which the driver compiles again at each load");
        // From version 1.61 on, code for Xe3 sets the caching policy that the driver expects.
        if (key == "version" && gpu.generation >= intel_xe3 && starts_with(value, "'1.") &&
            leading_number(value.substr(3)) <= 60)
            throw Unsupported(
                {Cause::Kind::unknown_gpu, "ocloc"},
                "this compiler's code for Xe3 has an outdated caching policy. Install a newer ocloc");
    }
}

} // namespace clembed::generator
