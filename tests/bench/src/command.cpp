#include "command.hpp"

#include <algorithm>
#include <cstdio>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace bench {

Arguments::Arguments(int argc, char** argv) {
    for (int i = 1; i < argc; ++i) {
        const std::string argument = argv[i];
        const std::size_t equals = argument.find('=');
        if (equals == std::string::npos)
            throw std::runtime_error("expected name=value, not " + argument);
        values_[argument.substr(0, equals)] = argument.substr(equals + 1);
    }
}

std::string Arguments::operator[](const std::string& name) const {
    const auto found = values_.find(name);
    return found == values_.end() ? "" : found->second;
}

std::vector<std::string> Arguments::list(const std::string& name) const {
    std::vector<std::string> items;
    std::istringstream text((*this)[name]);
    for (std::string item; std::getline(text, item, ',');)
        items.push_back(item);
    return items;
}

int run_command(int argc, char** argv, const std::function<void(const Arguments&)>& body) {
    try {
        body(Arguments(argc, argv));
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s: %s\n", argv[0], error.what());
        return 1;
    }
}

// Drivers print too, so each line has a tag.
void report_number(const std::string& name, double value) {
    std::printf("bench-number\t%s\t%.4f\n", name.c_str(), value);
}

void report_text(const std::string& name, std::string text) {
    std::replace(text.begin(), text.end(), '\n', '\t');
    std::printf("bench-text\t%s\t%s\n", name.c_str(), text.c_str());
}

std::string read_file(const std::filesystem::path& path) {
    std::string bytes(std::filesystem::file_size(path), '\0');
    if (!std::ifstream(path, std::ios::binary).read(bytes.data(), static_cast<std::streamsize>(bytes.size())))
        throw std::runtime_error("cannot read " + path.string());
    return bytes;
}

void write_file(const std::filesystem::path& path, std::string_view bytes) {
    std::ofstream file(path, std::ios::binary);
    if (!file.write(bytes.data(), static_cast<std::streamsize>(bytes.size())).flush())
        throw std::runtime_error("cannot write " + path.string());
}

} // namespace bench
