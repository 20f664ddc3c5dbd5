// What the suites share: the two builds of each program, and the report.
#pragma once

#include "launch.hpp"

#include <filesystem>
#include <functional>
#include <map>

struct Settings {
    std::string device = "NVIDIA";
    std::filesystem::path tests = "."; ///< The checkout's tests folder.
    std::filesystem::path darktable;   ///< Its kernels.
    std::filesystem::path binaries;    ///< Holds <program>.bin. If empty, the embedded blobs are compared.
    std::string options;               ///< More options, with which the binaries were made too.
    std::string only;                  ///< A part of the names of the kernels to run.
    bool same_bits = false;
    int launches = 21;   ///< Of each build, for a time. 0 takes no times.
    size_t width = 2048; ///< Of darktable's pictures.
};

/// Gives what is wrong with results that differ, or nothing if they are close enough.
using Judge = std::function<std::string(const Both<Bytes>&)>;

class Comparison {
public:
    Comparison(Settings settings, cl_device_id device);

    const Settings& settings() const { return settings_; }
    cl_context context() const { return queue_.context(); }

    /// Builds the program both ways. Launches are of the last program opened.
    void open(const std::filesystem::path& source, const std::string& options = {});
    std::vector<std::string> kernel_names() const;

    /// Without a judge, the bits must be the same. `variant` tells launches of one kernel apart.
    void compare(Launch launch, const Judge& judge = {}, const std::string& variant = {});
    void compare_and_time(Launch launch, const Judge& judge);

    /// Prints the totals since the last call. True if all passed.
    bool conclude(const std::string& suite);

private:
    void attempt(Launch launch, const Judge& judge, const std::string& variant, bool timed);
    Owned<cl_program> from_binary(const std::string& name, const std::string& options) const;
    Owned<cl_program> built(cl_program program, const std::string& options) const;

    Settings settings_;
    Queue queue_;
    Owned<cl_command_queue> commands_{nullptr, clReleaseCommandQueue};
    std::string name_;
    Owned<cl_program> source_{nullptr, clReleaseProgram};
    Owned<cl_program> binary_{nullptr, clReleaseProgram};
    int same_ = 0;
    int close_ = 0;
    int failed_ = 0;
    std::vector<double> ratios_;
};

/// For whole kernels, which OpenCL gives no error bound: all but one float in 10,000 agree to `tolerance`,
/// relative to the value plus the mean size of all values. Of every four floats, only `channels` count.
Judge floats_within(double tolerance, const std::string& channels = "rgba");

void compare_exact(Comparison& comparison);
void compare_images(Comparison& comparison);
void compare_mathematics(Comparison& comparison);
void compare_throughput(Comparison& comparison);
void compare_patterns(Comparison& comparison);
void compare_darktable(Comparison& comparison);
