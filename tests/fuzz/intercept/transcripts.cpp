// Runs the sequences of some seeds, on several threads.
#include "../../support/platform.hpp"
#include "sequence.hpp"

#include <atomic>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <iterator>
#include <sstream>
#include <thread>

namespace {

namespace fs = std::filesystem;

std::string contents_of(const fs::path& path) {
    std::ifstream file(path, std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
}

// Its options name folders below its own, but threads cannot each have a working directory.
Text read_text(const fs::path& folder) {
    Text text{contents_of(folder / "src/main.cl"), {}, {}, {}};
    std::istringstream words(contents_of(folder / "options"));
    for (std::string word; words >> word;) {
        const bool is_folder = word == "-I" && words >> word;
        const std::string option = (is_folder ? "-I " + (folder / word).string() : word) + " ";
        text.options += option;
        text.options_without_headers += is_folder && word == "headers" ? "" : option;
    }
    std::error_code missing;
    for (const fs::directory_entry& file : fs::recursive_directory_iterator(folder / "headers", missing))
        if (file.is_regular_file())
            text.headers[file.path().lexically_relative(folder / "headers").string()] = contents_of(file);
    return text;
}

} // namespace

int print_transcripts(const std::vector<std::string>& arguments) {
    if (arguments.size() < 4)
        return 2;
    Setting setting;
    setting.text = contents_of(arguments[0]);
    for (auto folder = arguments.begin() + 4; folder != arguments.end(); ++folder)
        setting.texts.push_back(read_text(*folder));

    setting.devices = testing::test_devices();
    setting.context = clCreateContext(nullptr, static_cast<cl_uint>(setting.devices.size()),
                                      setting.devices.data(), nullptr, nullptr, nullptr);
    const auto platform = testing::device_value<cl_platform_id>(setting.devices.front(), CL_DEVICE_PLATFORM);
    char version[256] = {};
    clGetPlatformInfo(platform, CL_PLATFORM_VERSION, sizeof version, version, nullptr);
    setting.clones = std::string(version) >= "OpenCL 2.1";
    setting.is_oclgrind = testing::name_of(platform) == "Oclgrind";
    setting.is_intel = testing::name_of(platform) == "Intel(R) OpenCL";

    const std::size_t first = std::stoul(arguments[1]);
    std::vector<std::string> transcripts(std::stoul(arguments[2]));
    std::vector<std::thread> threads(std::stoul(arguments[3]));
    std::atomic<std::size_t> taken{0};
    for (std::thread& thread : threads)
        thread = std::thread([&] {
            for (std::size_t i = taken++; i < transcripts.size(); i = taken++)
                transcripts[i] = transcript(setting, static_cast<unsigned>(first + i));
        });
    for (std::thread& thread : threads)
        thread.join();
    for (std::size_t i = 0; i < transcripts.size(); ++i)
        std::cout << "seed " << first + i << '\n' << transcripts[i];
    return clReleaseContext(setting.context) == CL_SUCCESS ? 0 : 1;
}
