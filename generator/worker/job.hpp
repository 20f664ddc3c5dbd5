// What is compiled, and on which device of this machine.
#pragma once

#include "core/format/entries.hpp"
#include "core/select/selector.hpp"
#include "system/base.hpp"

#include <memory>

namespace clembed::generator {

/// One of the GPUs of a backend that serves several.
struct SelectedGpu {
    Identity device;
    Selector selector; ///< The selector that asks for this GPU.
    std::string name;  ///< A selector for this GPU alone: `nvidia:sm_90`, even if `nvidia:all` asks for it.
};

using SelectedGpus = std::vector<SelectedGpu>;

/// One program or library under one set of settings.
struct Job {
    std::vector<Compilation> units; ///< Its own text, then the libraries that a program links.
    bool library = false;           ///< Never true for an offline backend.
    Strings local_sizes;
    /// For a recorded text: the application's own bytes and options, which a driver compiles in place of
    /// `units`.
    std::vector<Compilation> as_written{};
    std::optional<std::string> link_options{}; ///< Set if those are compiled one by one, and then linked.

    // A child process is not sent the fields below, nor `local_sizes`.
    std::vector<Launch> launches{};
    SelectedGpus gpus{}; ///< Those of Backend::gpus() whose FOR clauses give this job's settings.
    Entries prebuilt{};  ///< The packs' blobs of this text under these settings, for any device.
};

/// A device of this machine, and how a child process reaches it without starting other drivers.
struct LocalDevice {
    Identity identity;
    std::uint32_t platform = 0; ///< Its place in the loader's list.
    /// The text of its .icd file, if another driver crashes the loader and so must be hidden from it.
    std::optional<std::string> sole_icd{};
};

using LocalDevices = std::vector<LocalDevice>;

/// Why a device gets no blob. Unlike a message, it holds no path and no word of the text, so it can be
/// shipped.
struct Cause {
    enum class Kind {
        other,
        missing_tool,
        unknown_gpu,     ///< To the tool.
        missing_feature, ///< The device cannot build the text from source either.
        unknown_macro,
        other_system,   ///< The blob would fit only the build machine's operating system.
        compiled_again, ///< The driver would not load the blob as it is.
    };

    Kind kind = Kind::other;
    std::string detail{}; ///< The tools, the feature or the macro.
};

/// The text may be correct, but this device or tool cannot make a blob of it. The build warns of that. A
/// plain Error from a compiler fails the build, unless another device compiled the program.
class Unsupported : public Error {
public:
    explicit Unsupported(const std::string& what, const std::string& build_log = {})
        : Unsupported(Cause(), what, build_log) {}
    Unsupported(Cause cause, const std::string& what, const std::string& build_log = {})
        : Error(CL_INVALID_OPERATION, what, build_log),
          cause_(std::make_shared<const Cause>(std::move(cause))) {}

    const Cause& cause() const { return *cause_; }

private:
    std::shared_ptr<const Cause> cause_; ///< Shared, since copying an exception must not throw.
};

} // namespace clembed::generator
