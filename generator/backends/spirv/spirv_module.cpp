#include "backends/spirv/spirv_module.hpp"

#include "core/support/bytes.hpp"

#include <algorithm>

namespace clembed::generator {
namespace {

constexpr std::uint32_t spirv_magic = 0x07230203;
constexpr std::size_t spirv_header_words = 5;
constexpr std::uint32_t op_entry_point = 15;
constexpr std::uint32_t op_capability = 17;
constexpr std::uint32_t op_decorate = 71;
constexpr std::uint32_t linkage_attributes = 41;
constexpr std::uint32_t import_linkage = 1;

std::uint32_t word_at(std::string_view words, std::size_t index) {
    return static_cast<std::uint32_t>(Reader(words.substr(std::min(4 * index, words.size()))).fixed(4));
}

std::string string_at(std::string_view words, std::size_t index) {
    words.remove_prefix(std::min(4 * index, words.size()));
    return std::string(take_until(words, '\0'));
}

} // namespace

SpirvModule read_spirv(std::string_view bytes) {
    if (bytes.size() < 4 * spirv_header_words || word_at(bytes, 0) != spirv_magic)
        refuse({"the compiler's output is not SPIR-V"});
    SpirvModule module;
    module.version = cat({decimal(word_at(bytes, 1) >> 16), ".", decimal(word_at(bytes, 1) >> 8 & 0xff)});
    for (bytes.remove_prefix(4 * spirv_header_words); !bytes.empty();) {
        const std::size_t words = word_at(bytes, 0) >> 16;
        const std::uint32_t opcode = word_at(bytes, 0) & 0xffff;
        if (words == 0 || 4 * words > bytes.size())
            refuse({"the compiler's SPIR-V is cut short"});
        if (opcode == op_capability)
            module.capabilities.push_back(word_at(bytes, 1));
        else if (opcode == op_entry_point)
            module.kernels.push_back(string_at(bytes, 3));
        else if (opcode == op_decorate && word_at(bytes, 2) == linkage_attributes)
            (word_at(bytes, words - 1) == import_linkage ? module.imports : module.exports)
                .push_back(string_at(bytes, 3));
        bytes.remove_prefix(4 * words);
    }
    return module;
}

} // namespace clembed::generator
