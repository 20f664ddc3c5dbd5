// Prints the transcripts of some seeds. It knows nothing of clembed. CLEMBED_TEST_PLATFORM chooses a
// platform.
//
//   sequences <plain.cl> <first seed> <seeds> <threads>
#include "../../support/platform.hpp"
#include "sequence.hpp"

#include <atomic>
#include <fstream>
#include <iostream>
#include <iterator>
#include <thread>

int main(int argc, char** argv) {
    if (argc != 5)
        return 2;
    Setting setting;
    std::ifstream file(argv[1], std::ios::binary);
    setting.text.assign(std::istreambuf_iterator<char>(file), {});

    setting.devices = testing::test_devices();
    setting.context = clCreateContext(nullptr, static_cast<cl_uint>(setting.devices.size()),
                                      setting.devices.data(), nullptr, nullptr, nullptr);
    const auto platform = testing::device_value<cl_platform_id>(setting.devices.front(), CL_DEVICE_PLATFORM);
    char version[256] = {};
    clGetPlatformInfo(platform, CL_PLATFORM_VERSION, sizeof version, version, nullptr);
    setting.clones = std::string(version) >= "OpenCL 2.1";
    setting.is_oclgrind = testing::name_of(platform) == "Oclgrind";
    setting.is_intel = testing::name_of(platform) == "Intel(R) OpenCL";

    const std::size_t first = std::stoul(argv[2]);
    std::vector<std::string> transcripts(std::stoul(argv[3]));
    std::vector<std::thread> threads(std::stoul(argv[4]));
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
