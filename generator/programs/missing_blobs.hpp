// Collects which of a backend's GPUs get no blob of a program, and why.
#pragma once

#include "programs/compile_result.hpp"

namespace clembed::generator {

class MissingBlobs {
public:
    explicit MissingBlobs(SelectedGpus all) : all_(std::move(all)) {}

    void add(const SelectedGpus& gpus, const CompileResult& why);

    /// One result for each GPU. If all GPUs of a selector such as `amd:all` fail alike, one stands for them.
    CompileResults results() const;

private:
    /// How many of the selector's GPUs lack a blob: for any reason, or for that of `like`.
    std::size_t count_missing(const Selector& selector, const CompileResult* like = nullptr) const;

    SelectedGpus all_;
    std::vector<std::pair<SelectedGpu, CompileResult>> missing_;
};

} // namespace clembed::generator
