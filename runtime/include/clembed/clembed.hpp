// The C++ interface: turn an embedded bundle into a built cl_program.
#pragma once

#include <clembed/bundle.hpp>
#include <clembed/clembed.h>
#include <clembed/visibility.h>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <initializer_list>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace clembed {

/// Where a program came from, fastest first.
enum class Origin { embedded, cache, il, source };

/// "embedded", "cache", "il" or "source".
const char* to_string(Origin origin) noexcept;

struct Options {
    /// `NAME`, `NAME=value` or `NAME(x)=value`. They replace the definitions given at build time.
    std::vector<std::string> definitions{};
    /// As for clBuildProgram. `-D` counts as a definition, and `-I` is ignored.
    std::string build_options{};
    /// Throw unless the origin is `embedded`.
    bool require_embedded = false;
    /// Where to keep what had to be compiled. Empty means CLEMBED_CACHE_DIR, or no cache.
    std::filesystem::path cache_directory{};
    /// Called by load_all(), on the calling thread, each time a program is finished.
    std::function<void(std::size_t done, std::size_t total)> progress{};
};

/// Thrown when no program can be built. what() lists each blob or source that was considered, and why it
/// failed.
class CLEMBED_VISIBLE Error : public std::runtime_error {
public:
    Error(cl_int code, const std::string& what, const std::string& build_log = {});

    /// An OpenCL error code.
    cl_int code() const noexcept { return code_; }
    /// The compiler's messages, with the user's file names and lines.
    const std::string& build_log() const noexcept { return *build_log_; }

private:
    cl_int code_;
    std::shared_ptr<const std::string> build_log_; // Shared, since copying an exception must not throw.
};

namespace detail {
struct ProgramAccess;
}

/// Owns one reference to a built cl_program.
class Program {
public:
    Program() noexcept = default;
    /// Takes over the caller's reference.
    Program(cl_program program, Origin origin, std::string build_log, std::string explanation) noexcept;
    Program(Program&& other) noexcept;
    Program& operator=(Program&& other) noexcept;
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;
    ~Program();

    cl_program get() const noexcept { return program_; }
    /// Hands the reference to the caller, who must call clReleaseProgram.
    [[nodiscard]] cl_program release() noexcept;

    Origin origin() const noexcept { return origin_; }
    const std::string& build_log() const noexcept { return build_log_; }
    /// Which blob or source was used, and why nothing faster was. It is for people: the wording may change.
    const std::string& explain() const noexcept { return explanation_; }

private:
    friend struct detail::ProgramAccess;

    cl_program program_ = nullptr;
    Origin origin_ = Origin::source;
    std::string build_log_;
    std::string explanation_;
    std::uint64_t signatures_ = 0; ///< For a TYPED program, a digest of its signatures and layouts.
};

/// A program built for `device`, whatever else the context holds. Thread-safe.
Program load(const Bundle& bundle, cl_context context, cl_device_id device, const Options& options = {});

/// One program for all the devices: from blobs if each has one, else from source for all. It is an Error if
/// FOR clauses give them different settings.
Program load(const Bundle& bundle, cl_context context, const std::vector<cl_device_id>& devices,
             const Options& options = {});

/// The source for build(): one string, or several that are joined as by clCreateProgramWithSource.
class Text {
public:
    Text(const char* text) : text_(text) {}
    Text(std::string text) : text_(std::move(text)) {}
    Text(std::string_view text) : text_(text) {}
    Text(std::initializer_list<std::string_view> parts) { append(parts); }
    Text(const std::vector<std::string>& parts) { append(parts); }
    Text(const std::vector<std::string_view>& parts) { append(parts); }
    Text(const std::vector<const char*>& parts) { append(parts); }

    std::string_view view() const noexcept { return text_; }

private:
    template <typename Parts>
    void append(const Parts& parts) {
        for (const auto& part : parts)
            text_ += part;
    }

    std::string text_;
};

/// In place of clCreateProgramWithSource and clBuildProgram, for text made at run time. It takes the
/// catalog's blob for that text and those settings, else the cache, else it compiles the text. Thread-safe.
Program build(const Catalog& catalog, const Text& text, cl_context context, cl_device_id device,
              const Options& options = {});
Program build(const Catalog& catalog, const Text& text, cl_context context,
              const std::vector<cl_device_id>& devices, const Options& options = {});

/// The catalog's programs, in order and without its libraries. One Error names every failure.
std::vector<Program> load_all(const Catalog& catalog, cl_context context, cl_device_id device,
                              const Options& options = {});

using Libraries = std::vector<std::reference_wrapper<const Bundle>>;

/// Compiles `source`, which may include the libraries' headers, and links it with the libraries.
/// The settings in `options` apply to `source`; each library keeps those it was declared with.
Program link(std::string_view source, const Libraries& libraries, cl_context context, cl_device_id device,
             const Options& options = {});

/// A folder for Options::cache_directory below the user's usual cache folder; empty if there is none.
std::filesystem::path user_cache_directory(std::string_view application);

} // namespace clembed
