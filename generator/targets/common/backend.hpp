// A backend makes blobs for one device: through its driver, or through an offline compiler.
#pragma once

#include "core/format/entries.hpp"
#include "core/format/stored_sources.hpp"
#include "core/select/selector.hpp"
#include "system/process.hpp"

#include <memory>

namespace clembed::generator {

/// One program or library under one set of settings.
struct Job {
    std::vector<Compilation> units; ///< Its own text, then the libraries that a program links.
    bool library = false;           ///< Only drivers are asked for libraries.
    Strings local_sizes;
};

struct Blob {
    /// A backend fills in format, device, selector, toolchain, options, kernels and assumed_macros.
    BlobInfo info;
    std::string bytes;
};

struct Product {
    std::vector<Blob> blobs; ///< Best first. Empty for a program without kernels.
    std::string log;         ///< The compiler's warnings, as `file:line:column: warning:`.
    Strings warnings;        ///< Why a better blob is missing.
};

/// The text may be right, but this device or tool cannot make a blob of it. That is a warning, whereas a
/// plain Error from a backend fails the build unless another device compiled the program.
class Unsupported : public Error {
public:
    explicit Unsupported(const std::string& what, const std::string& build_log = {})
        : Error(CL_INVALID_OPERATION, what, build_log) {}
};

struct BackendContext {
    std::map<std::string, fs::path> tools; ///< From --tool name=path.
    std::chrono::seconds time_limit{0};    ///< For each child process.
};

class Backend {
public:
    Backend() = default;
    Backend(const Backend&) = delete;
    Backend& operator=(const Backend&) = delete;
    virtual ~Backend() = default;

    /// FOR clauses are matched against it. An offline compiler fills in only what it knows.
    virtual const Identity& device() const = 0;
    /// For messages: the device, or the offline selector.
    virtual std::string name() const = 0;
    /// Thread-safe. Throws Error or Unsupported; the caller adds the file's and the device's names.
    virtual Product compile(const Job& job) const = 0;
};

/// "crashed (signal 11)", "did not finish within 600 s; raise TIMEOUT" and so on.
std::string describe_end(const Outcome& outcome, std::chrono::seconds time_limit);

} // namespace clembed::generator
