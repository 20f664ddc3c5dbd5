// A backend makes blobs for one device: through its driver, or through an offline compiler.
#pragma once

#include "core/format/entries.hpp"
#include "core/select/selector.hpp"
#include "worker/job.hpp"

#include <chrono>
#include <map>
#include <memory>

namespace clembed::generator {

struct Blob {
    /// A backend fills in format, device, toolchain, options, kernels and assumed_macros. One that
    /// serves several GPUs also fills in the selector, and NVIDIA's the route.
    BlobInfo info;
    std::string bytes;
    Digest key{}; ///< Its key in a container. make_blobs() fills it in.
};

/// A GPU that gets no blob, and why, in a job that serves several.
struct Gap {
    Selector selector;
    std::string reason;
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

} // namespace clembed::generator
