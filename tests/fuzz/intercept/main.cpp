// Prints the transcripts of some seeds. It knows nothing of clembed. CLEMBED_TEST_PLATFORM chooses a
// platform.
//
//   sequences <plain.cl> <first seed> <seeds> <threads>
#include "../../support/platform.hpp"
#include "sequence.hpp"

#include <algorithm>
#include <atomic>
#include <cstdlib>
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

    const char* wanted = std::getenv("CLEMBED_TEST_PLATFORM");
    cl_platform_id platform = nullptr;
    clGetDeviceInfo(device_of(wanted != nullptr ? wanted : ""), CL_DEVICE_PLATFORM, sizeof(cl_platform_id),
                    &platform, nullptr);
    cl_uint count = 0;
    setting.devices.resize(2);
    if (clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 2, setting.devices.data(), &count) != CL_SUCCESS)
        return 1;
    setting.devices.resize(count = std::min(count, 2U));
    setting.context = clCreateContext(nullptr, count, setting.devices.data(), nullptr, nullptr, nullptr);
    char version[256] = {};
    clGetPlatformInfo(platform, CL_PLATFORM_VERSION, sizeof version, version, nullptr);
    setting.clones = std::string(version) >= "OpenCL 2.1";
    char name[256] = {};
    clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof name, name, nullptr);
    setting.is_oclgrind = std::string(name) == "Oclgrind";
    setting.is_intel = std::string(name) == "Intel(R) OpenCL";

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
