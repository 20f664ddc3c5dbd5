// Runs kernels from a binary and from source on one device, and compares their results and run times.
#include "comparison.hpp"

#include <iostream>
#include <stdexcept>

namespace {

constexpr const char* usage = R"(usage: clembed_gpu_compare [option]... <suite>...

Suites: exact, images, mathematics, throughput, patterns, darktable

  --device <text>       A part of the device's name. Default: NVIDIA.
  --tests <folder>      The checkout's tests folder. Default: the current one.
  --darktable <folder>  darktable's kernels.
  --binaries <folder>   Compare <program>.bin, a cubin or PTX, in place of the embedded blobs.
  --options <options>   More build options, with which the binaries were made too.
  --same-bits           Allow no rounding differences, unless two runs from source have them too.
  --only <text>         Run only the launches that have this in their name.
  --launches <n>        Launches of each build for a time; 0 takes none. Default: 21.
  --width <n>           The width of the pictures, a power of two from 128. Default: 2048.)";

const std::map<std::string, void (*)(Comparison&)> suites{
    {"exact", compare_exact},           {"images", compare_images},     {"mathematics", compare_mathematics},
    {"throughput", compare_throughput}, {"patterns", compare_patterns}, {"darktable", compare_darktable}};

void set_option(Settings& settings, const std::string& name, const std::string& value) {
    if (name == "--device")
        settings.device = value;
    else if (name == "--tests")
        settings.tests = value;
    else if (name == "--darktable")
        settings.darktable = value;
    else if (name == "--binaries")
        settings.binaries = value;
    else if (name == "--options")
        settings.options = value;
    else if (name == "--only")
        settings.only = value;
    else if (name == "--launches")
        settings.launches = std::stoi(value);
    else if (name == "--width")
        settings.width = std::stoul(value);
    else
        throw std::runtime_error(usage);
}

Device device_named(const std::string& text) {
    for (const Device& device : find_devices())
        if (device.name.find(text) != std::string::npos)
            return device;
    throw std::runtime_error("no device's name holds " + text);
}

} // namespace

int main(int argc, char** argv) try {
    Settings settings;
    std::vector<std::string> chosen;
    for (int i = 1; i < argc; ++i) {
        const std::string word = argv[i];
        if (suites.count(word) != 0)
            chosen.push_back(word);
        else if (word == "--same-bits")
            settings.same_bits = true;
        else if (++i < argc)
            set_option(settings, word, argv[i]);
        else
            throw std::runtime_error(usage);
    }
    if (chosen.empty())
        throw std::runtime_error(usage);

    const Device device = device_named(settings.device);
    std::cout << device.name << std::endl;
    Comparison comparison(settings, device.id);
    bool passed = true;
    for (const std::string& suite : chosen) {
        suites.at(suite)(comparison);
        passed = comparison.conclude(suite) && passed;
    }
    return passed ? 0 : 1;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
