// Writes texts with includes for the sequences, from the generator of tests/fuzz/differential. Each gets the
// folder <number>/project, with its options in the file `options`. With `edit`, one header of each then
// changes, vanishes or is hidden.
//
//   write_texts <folder> <first seed> <count> oclgrind|pocl|intel [edit]
#include <draft.hpp>

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <string>

namespace {

using namespace differential;
namespace fs = std::filesystem;

std::string with_other_values(std::string text) {
    const std::string statement = "return ";
    for (std::size_t at = text.find(statement); at != text.npos; at = text.find(statement, at + 1))
        text.insert(at + statement.size(), "1000 + ");
    return text + "\n";
}

void edit_a_header(const Case& source, std::uint32_t seed) {
    clembed::test::Dice dice(seed);
    Strings headers;
    for (const auto& [path, text] : source.files)
        if (path.rfind("headers/", 0) == 0 && text.find("return ") != text.npos)
            headers.push_back(path);
    if (headers.empty())
        return;
    const fs::path header = headers[dice.below(headers.size())];
    const fs::path edited = seed % 3 == 0 ? "first" / header.lexically_relative("headers") : header;
    const fs::file_time_type time = fs::last_write_time(header);
    fs::create_directories(edited.parent_path());
    std::ofstream(edited, std::ios::binary) << with_other_values(source.files.at(header.string()));
    fs::last_write_time(edited, time);
    if (seed % 5 == 0)
        fs::remove(header);
}

} // namespace

int main(int argc, char** argv) {
    if (argc < 5)
        return 2;
    const fs::path folder = fs::absolute(argv[1]);
    const std::string name = argv[4];
    const Driver driver = name == "pocl" ? pocl : name == "intel" ? intel : oclgrind;
    for (std::size_t i = 0; i < std::stoul(argv[3]); ++i) {
        const auto seed = static_cast<std::uint32_t>(std::stoul(argv[2]) + i);
        Case source = random_case(seed, driver, "");
        source.folders.insert(source.folders.begin(), "first");
        fs::create_directories(folder / std::to_string(i) / "project");
        fs::current_path(folder / std::to_string(i) / "project");
        if (argc > 5) {
            edit_a_header(source, seed);
        } else {
            write_files(source);
            std::ofstream("options") << raw_options(source, source.loads.front());
        }
    }
}
