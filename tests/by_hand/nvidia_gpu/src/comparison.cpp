#include "comparison.hpp"

#include <compared.hpp>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <sstream>
#include <stdexcept>
#include <utility>

namespace {

std::string contents(const std::filesystem::path& path) {
    const std::ifstream file(path, std::ios::binary);
    if (!file)
        throw std::runtime_error("cannot read " + path.string());
    std::ostringstream text;
    text << file.rdbuf();
    return text.str();
}

std::string first_differences(const Both<Bytes>& results) {
    const auto source = values_of<cl_uint>(results.source);
    const auto binary = values_of<cl_uint>(results.binary);
    std::ostringstream text;
    size_t count = 0;
    for (size_t i = 0; i < source.size(); ++i)
        if (source[i] != binary[i] && ++count <= 4)
            text << "word " << std::dec << i << " is " << std::hex << binary[i] << ", not " << source[i]
                 << "; ";
    text << std::dec << count << " of " << source.size() << " words differ";
    return text.str();
}

} // namespace

Comparison::Comparison(Settings settings, cl_device_id device)
    : settings_(std::move(settings)), queue_(device) {
    cl_int status = CL_SUCCESS;
    commands_.reset(clCreateCommandQueue(context(), device, CL_QUEUE_PROFILING_ENABLE, &status));
    check(status, "clCreateCommandQueue");
}

Owned<cl_program> Comparison::built(cl_program program, const std::string& options) const {
    Owned<cl_program> owner(program, clReleaseProgram);
    if (clBuildProgram(program, 0, nullptr, options.c_str(), nullptr, nullptr) == CL_SUCCESS)
        return owner;
    std::vector<char> log(1 << 20);
    clGetProgramBuildInfo(program, queue_.device(), CL_PROGRAM_BUILD_LOG, log.size() - 1, log.data(),
                          nullptr);
    throw std::runtime_error(name_ + " does not build: " + log.data());
}

Owned<cl_program> Comparison::from_binary(const std::string& name, const std::string& options) const {
    cl_device_id device = queue_.device();
    if (settings_.binaries.empty()) {
        const clembed::Bundle* bundle = compared::catalog.find(name);
        if (bundle == nullptr)
            throw std::runtime_error(name + " is not embedded in this executable");
        clembed::Options embedded_only;
        embedded_only.require_embedded = true;
        return {clembed::load(*bundle, context(), device, embedded_only).release(), clReleaseProgram};
    }
    const std::string binary = contents(settings_.binaries / (name + ".bin"));
    const auto* bytes = reinterpret_cast<const unsigned char*>(binary.c_str());
    const size_t size = binary.size();
    cl_int status = CL_SUCCESS;
    cl_program program = clCreateProgramWithBinary(context(), 1, &device, &size, &bytes, nullptr, &status);
    check(status, "clCreateProgramWithBinary");
    return built(program, options);
}

void Comparison::open(const std::filesystem::path& source, const std::string& options) {
    if (name_ == source.stem())
        return;
    name_ = source.stem().string();
    const std::string text = contents(source);
    const char* start = text.c_str();
    cl_int status = CL_SUCCESS;
    cl_program program = clCreateProgramWithSource(context(), 1, &start, nullptr, &status);
    check(status, "clCreateProgramWithSource");
    source_ =
        built(program, "-w -I" + source.parent_path().string() + " " + options + " " + settings_.options);
    binary_ = from_binary(name_, settings_.options);
}

std::vector<std::string> Comparison::kernel_names() const {
    std::vector<char> list(1 << 16);
    check(clGetProgramInfo(source_.get(), CL_PROGRAM_KERNEL_NAMES, list.size(), list.data(), nullptr),
          "clGetProgramInfo");
    std::vector<std::string> names;
    std::istringstream stream(list.data());
    for (std::string name; std::getline(stream, name, ';');)
        names.push_back(name);
    std::sort(names.begin(), names.end());
    return names;
}

void Comparison::compare(Launch launch, const Judge& judge, const std::string& variant) {
    attempt(std::move(launch), judge, variant, false);
}

void Comparison::compare_and_time(Launch launch, const Judge& judge) {
    attempt(std::move(launch), judge, {}, settings_.launches > 0);
}

void Comparison::attempt(Launch launch, const Judge& judge, const std::string& variant, bool timed) {
    const std::string title = name_ + " " + launch.kernel + (variant.empty() ? "" : " " + variant);
    if (title.find(settings_.only) == title.npos)
        return;
    std::string problem;
    try {
        const Runner runner(queue_, commands_.get(), {source_.get(), binary_.get()}, std::move(launch));
        const Both<Bytes> results = runner.results();
        const bool same = results.source == results.binary;
        // Atomic sums of floats depend on their order, so the source build differs from itself.
        const auto varies = [&] { return runner.results().source != results.source; };
        if (std::all_of(results.source.begin(), results.source.end(), [](auto byte) { return byte == 0; }))
            problem = "the source build wrote nothing";
        else if (!same)
            problem =
                judge && (!settings_.same_bits || varies()) ? judge(results) : first_differences(results);
        if (const Both<std::string> said = runner.descriptions(); said.source != said.binary)
            problem += "\n  it is described as \"" + said.binary + "\", not \"" + said.source + '"';
        if (problem.empty())
            ++(same ? same_ : close_);
        if (timed) {
            const Both<double> times = runner.times(settings_.launches);
            ratios_.push_back(times.binary / times.source);
            std::cout << std::left << std::setw(52) << title << std::right << std::fixed
                      << std::setprecision(1) << std::setw(9) << times.source << " us" << std::setprecision(3)
                      << std::setw(8) << ratios_.back() << (same ? "  same bits" : "") << std::endl;
        }
    } catch (const std::exception& error) {
        problem = error.what();
    }
    if (!problem.empty()) {
        ++failed_;
        std::cout << "FAILED " << title << ": " << problem << std::endl;
    }
}

bool Comparison::conclude(const std::string& suite) {
    std::cout << suite << ": " << same_ << " launches with the same bits, " << close_ << " within bounds, "
              << failed_ << " failed";
    if (!ratios_.empty()) {
        double logarithms = 0;
        for (const double ratio : ratios_)
            logarithms += std::log(ratio);
        std::cout << "; time against source: geometric mean "
                  << std::exp(logarithms / static_cast<double>(ratios_.size())) << ", worst "
                  << *std::max_element(ratios_.begin(), ratios_.end());
    }
    std::cout << std::endl;
    const bool passed = failed_ == 0 && same_ + close_ > 0;
    same_ = close_ = failed_ = 0;
    ratios_.clear();
    return passed;
}

Judge floats_within(double tolerance, const std::string& channels) {
    return [=](const Both<Bytes>& results) -> std::string {
        const auto source = values_of<float>(results.source);
        const auto binary = values_of<float>(results.binary);
        double mean = 0;
        for (const float value : source)
            mean += std::isfinite(value) ? std::abs(value) / static_cast<double>(source.size()) : 0;
        size_t apart = 0;
        for (size_t i = 0; i < source.size(); ++i) {
            const bool equal = source[i] == binary[i] || (std::isnan(source[i]) && std::isnan(binary[i]));
            const bool near = std::abs(source[i] - binary[i]) < tolerance * (std::abs(source[i]) + mean);
            const bool counts = channels.find("rgba"[i % 4]) != channels.npos;
            apart += counts && !equal && !near ? 1 : 0;
        }
        if (apart <= source.size() / 10000)
            return {};
        return std::to_string(apart) + " floats are too far apart; " + first_differences(results);
    };
}
