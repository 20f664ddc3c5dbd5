#include "backends/nvidia/driver_cache.hpp"

#include "core/support/bytes.hpp"

#include <algorithm>

namespace clembed::generator {
namespace {

constexpr std::string_view elf64_magic = "\177ELF\2\1";

// The driver crashes on a truncated cubin. A whole one ends exactly where its last ELF header table does.
bool is_whole_executable(std::string_view elf) {
    constexpr std::size_t header_size = 64;
    if (elf.size() < header_size)
        return false;
    const auto field = [&](std::size_t offset, int size) { return Reader(elf.substr(offset)).fixed(size); };
    const bool executable = field(16, 2) == 2;
    const std::uint64_t end_of_segments = field(32, 8) + field(54, 2) * field(56, 2);
    const std::uint64_t end_of_sections = field(40, 8) + field(58, 2) * field(60, 2);
    return executable && std::max(end_of_segments, end_of_sections) == elf.size();
}

} // namespace

// An entry has a header, the PTX, the assembler's options and the cubin. NVIDIA documents none of this, so
// the header is ignored, and the cubin is found by searching.
std::optional<std::string> cubin_in_entry(std::string_view entry, std::string_view ptx) {
    const std::size_t text = entry.find(ptx);
    const std::size_t code = text == entry.npos ? text : entry.find(elf64_magic, text + ptx.size());
    if (code == entry.npos || !is_whole_executable(entry.substr(code)))
        return std::nullopt;
    return std::string(entry.substr(code));
}

std::optional<std::string> cubin_in_cache(const fs::path& folder, std::string_view ptx) {
    std::error_code error;
    for (fs::recursive_directory_iterator file(folder, error), end; !error && file != end;
         file.increment(error)) {
        try {
            if (std::optional<std::string> cubin = cubin_in_entry(read_file(file->path()), ptx))
                return cubin;
        } catch (const Error&) {
            // It is a folder, or a file that the driver holds locked.
        }
    }
    return std::nullopt;
}

} // namespace clembed::generator
