// A backend makes blobs for one device: through its driver, or through an offline compiler.
#pragma once

#include "core/format/entries.hpp"
#include "core/select/selector.hpp"
#include "core/support/function_ref.hpp"
#include "worker/job.hpp"

#include <chrono>
#include <map>
#include <memory>

namespace clembed::generator {

struct Blob {
    /// A backend fills in format, device, toolchain, options, kernels and assumed_macros. An offline one also
    /// fills in the selector, and NVIDIA's the route.
    BlobInfo info;
    std::string bytes;
    Digest key{}; ///< Its key in a container. make_blobs() fills it in.
};

/// A GPU that gets no blob, and why, in a job that serves several.
struct Gap {
    SelectedGpu gpu;
    Unsupported problem;
};

struct Product {
    std::vector<Blob> blobs; ///< Best first. Empty for a program without kernels.
    std::string log;         ///< The compiler's warnings, as `file:line:column: warning:`.
    Strings warnings;        ///< For the user, as when a GPU gets PTX and no cubin.
    std::vector<Gap> gaps{};
};

struct BackendContext {
    std::map<std::string, fs::path> tools; ///< From --tool name=path.
    std::vector<fs::path> tool_folders;    ///< Searched before PATH.
    std::chrono::seconds time_limit{0};    ///< For each child process.
    /// The application's operating system, as Identity::host_system, if it is not this machine's.
    std::optional<std::string> other_system{};
    Strings variables{};    ///< What --environment has set, as NAME=value.
    fs::path build_cache{}; ///< Empty for none.
};

class Backend {
public:
    Backend(const Backend&) = delete;
    Backend& operator=(const Backend&) = delete;
    virtual ~Backend() = default;

    /// The device that FOR clauses are matched against. An offline compiler fills in only some fields.
    const Identity& device() const { return device_; }
    /// The offline selector that it serves; nothing if it is a driver of this machine.
    const std::optional<Selector>& offline_selector() const { return offline_selector_; }
    /// For messages.
    std::string name() const { return offline_selector_ ? offline_selector_->text : describe(device_); }

    /// The GPUs, if one compilation serves several, as for `nvidia:all`. FOR clauses are then matched against
    /// each, and Job::gpus lists those that share the job's settings.
    virtual SelectedGpus gpus() const { return {}; }

    /// Splits the job's GPUs into the groups that compile() can serve with one run of the front end.
    virtual std::vector<SelectedGpus> share_front_end(const Job& job) const { return {job.gpus}; }

    /// What else decides its results, besides the job, its device and the files of its provider's tools.
    virtual std::string other_inputs() const { return {}; }

    /// Thread-safe. Throws Error or Unsupported; the caller adds the file's and the device's names.
    virtual Product compile(const Job& job) const = 0;

protected:
    explicit Backend(Identity device, std::optional<Selector> offline_selector = std::nullopt)
        : device_(std::move(device)), offline_selector_(std::move(offline_selector)) {}

private:
    Identity device_;
    std::optional<Selector> offline_selector_;
};

using Backends = std::vector<std::unique_ptr<Backend>>;

/// The identity of a vendor's GPU that this machine need not have, with the fields that FOR clauses match.
Identity offline_gpu(std::string_view platform, std::string_view vendor, std::string_view vendor_id);

/// One selector whose text lists them all, as the name of a backend that serves them.
Selector as_one(const std::vector<Selector>& selectors);

/// Groups the GPUs that have the same key, and keeps their order.
std::vector<SelectedGpus> grouped_by(const SelectedGpus& gpus,
                                     FunctionRef<Strings(const SelectedGpu&)> key_of);

/// "a cubin made on linux does not fit windows", for BackendContext::other_system.
std::string describe_other_system(std::string_view blob, std::string_view other_system);

} // namespace clembed::generator
