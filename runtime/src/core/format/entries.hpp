// What the entries of a container mean.
//
//   entry       key                     metadata      payload
//   program     digest of its metadata  ProgramInfo
//   blob        blob_key()              BlobInfo      what the driver is given
//   tree        digest of its payload                 SourceTree
//   text        digest of its payload                 one source file, as UTF-8 with LF line ends
//   vocabulary  that of its text                      see core/text/vocabulary.hpp
//
// A reader ignores bytes after the last field that it knows, so fields can be appended.
#pragma once

#include "core/format/container.hpp"
#include "core/model/identity.hpp"
#include "core/model/settings.hpp"
#include "core/support/bytes.hpp"

#include <string>
#include <vector>

namespace clembed::detail {

/// The files of a unit, and where each of their includes led on the build machine.
struct SourceTree {
    struct Include {
        std::string spelling;
        std::size_t file = 0;
    };
    struct File {
        std::string name; ///< Relative, and unique in the tree.
        Digest text;
        std::vector<Include> includes;
    };

    std::vector<File> files;
    std::vector<std::size_t> roots; ///< The files that are joined, in order.
};

/// One FOR clause.
struct DeviceSettings {
    std::string selector;
    Settings settings;
};

/// What one call of the compiler gets: a program's own text, or a library's.
struct Unit {
    std::string name;
    Digest tree;
    Digest code; ///< Changes when the text does, but not when the files move.
    Settings settings;
    std::vector<DeviceSettings> device_settings;
    Strings include_macros; ///< The names that computed includes depend on.
    bool ships_source = true;
};

struct ProgramInfo {
    std::string scope; ///< The C++ namespace.
    std::string name;
    std::string stem;
    bool library = false;
    std::vector<Unit> units; ///< Its own, then every library that it needs. Never empty.
    Strings local_sizes;     ///< As "16x16x1".
    std::string variant;     ///< Empty if it is not varied.

    std::string qualified_name() const { return cat({scope, "::", name}); }
};

/// How a blob is matched and loaded. Each has a row in core/select/matching.cpp.
enum class BlobFormat : std::uint8_t { driver = 1, cubin = 2, ptx = 3, spirv = 4, amdgpu = 5, intel_gpu = 6 };

struct BlobInfo {
    BlobFormat format = BlobFormat::driver;
    Identity device;       ///< What it was made for. An offline compiler fills in only part.
    std::string program;   ///< The qualified name, for messages.
    std::string selector;  ///< The offline selector that made it; empty if a driver did.
    std::string toolchain; ///< A version that the format's rule needs, such as that of PTX or SPIR-V.
    Settings settings;     ///< The effective ones.
    Settings recorded;     ///< The part of them that came from a recorded run.
    std::string options;   ///< Exactly what the compiler was given.
    Strings kernels;
    /// `NAME` for one that was undefined, or `NAME=` and the space-separated values that give this code.
    Strings assumed_macros;
};

/// Entry::model for a device and its blobs. It is a hint: whether a blob fits is for matching to say.
std::uint32_t model_of(const Identity& device);

/// The key of a program's blobs. A library has blobs for each of its units; a program has one for all.
Digest blob_key(const ProgramInfo& program, std::size_t unit);

std::string encode(const ProgramInfo& program);
std::string encode(const BlobInfo& blob);
std::string encode(const SourceTree& tree);
std::string encode(const Identity& identity);
std::string encode(const Settings& settings);

ProgramInfo decode_program(std::string_view bytes);
BlobInfo decode_blob(std::string_view bytes);
SourceTree decode_tree(std::string_view bytes);
Identity decode_identity(std::string_view bytes);
Settings decode_settings(std::string_view bytes);

} // namespace clembed::detail
