// Binaries of a format that the real driver does not know.
#include "faults.hpp"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <functional>
#include <iomanip>
#include <ios>
#include <map>
#include <sstream>
#include <string_view>

#include <elf.h>

namespace fault_icd {
namespace {

constexpr std::string_view source_comment = "// source ";

// The version of PTX that brought each target.
const std::map<int, double> first_versions{{50, 4.0}, {52, 4.1}, {60, 5.0}, {61, 5.0}, {70, 6.0}, {75, 6.3},
                                           {80, 7.0}, {86, 7.1}, {89, 7.8}, {90, 7.8}, {120, 8.7}};

double number_after(const std::string& text, std::string_view words) {
    return std::stod(text.substr(text.find(words) + words.size()));
}

} // namespace

bool is_refused_ptx(const std::string& binary) {
    if (!control("HANDS_OUT") || binary.rfind(ELFMAG, 0) == 0 || binary.find("\n.target sm_") == binary.npos)
        return false;
    const auto target = static_cast<int>(number_after(binary, "\n.target sm_"));
    return first_versions.count(target) == 0 ||
           number_after(binary, ".version ") < first_versions.at(target) ||
           (target < 80 && binary.find("redux") != binary.npos) || binary.find("nonsense") != binary.npos;
}

std::optional<std::string> foreign_binary(const std::string& source) {
    const auto file = control("HANDS_OUT");
    if (!file)
        return std::nullopt;
    std::ostringstream binary;
    binary << std::ifstream(*file).rdbuf() << source_comment << std::hex << std::setfill('0');
    for (const char c : source)
        binary << std::setw(2) << (c & 0xff);
    binary << '\n' << '\0';
    return binary.str();
}

std::optional<std::string> source_in(const std::string& binary) {
    std::size_t at = binary.find(source_comment);
    if (!control("HANDS_OUT"))
        return std::nullopt;
    if (at == binary.npos)
        return binary.rfind(".version", 0) == 0 ? std::optional<std::string>("kernel void k() {}")
                                                : std::nullopt;
    std::string source;
    for (at += source_comment.size(); binary.at(at) != '\n'; at += 2)
        source += static_cast<char>(std::stoi(binary.substr(at, 2), nullptr, 16));
    return source;
}

void cache_binary(const std::string& binary) {
    const char* folder = std::getenv("CUDA_CACHE_PATH");
    if (!control("CACHES") || folder == nullptr || std::getenv("CUDA_CACHE_DISABLE") != nullptr ||
        binary.rfind(ELFMAG, 0) == 0)
        return;
    const std::string code = "\ncached cubin\n" + binary;
    Elf64_Ehdr header{};
    std::copy_n(ELFMAG "\2\1", 6, header.e_ident);
    header.e_type = ET_EXEC;
    header.e_shoff = sizeof header + code.size();
    const auto entry = std::filesystem::path(folder) / "0" / std::to_string(std::hash<std::string>()(binary));
    std::filesystem::create_directories(entry.parent_path());
    std::ofstream(entry, std::ios::binary)
        << "header" << binary << " --options"
        << std::string_view(reinterpret_cast<const char*>(&header), sizeof header) << code;
}

std::string native_options(const char* options) {
    std::istringstream words(options != nullptr ? options : "");
    std::string kept;
    for (std::string word; words >> word;)
        if (word.rfind("-cl-nv-", 0) != 0 && word.rfind("-nv-", 0) != 0)
            kept += word + " ";
    return kept;
}

} // namespace fault_icd
