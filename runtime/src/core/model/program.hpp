// A program as it was declared: its files, its settings, and the libraries that it links.
#pragma once

#include "core/model/settings.hpp"
#include "core/support/digest.hpp"

#include <optional>
#include <string>
#include <vector>

namespace clembed::core {

/// The files of a unit, and where each of their includes led on the build machine.
struct SourceTree {
    struct Include {
        std::string spelling;
        std::size_t file = 0;
    };
    struct File {
        std::string name; ///< A relative path. Two entries share a name only if they are the same file.
        Digest text;
        std::vector<Include> includes;
        /// Set if the same file on disk has an earlier entry. It can have two, if it was reached by two paths
        /// from which its includes lead to different files.
        std::optional<std::size_t> original{};
    };

    std::vector<File> files;
    std::vector<std::size_t> roots; ///< The files that are joined, in order.
};

/// One FOR clause.
struct DeviceSettings {
    std::string selector;
    Settings settings;
};

/// The settings of a build as the application gave them.
struct Spelling {
    std::string options;  ///< The string for clBuildProgram.
    Settings definitions; ///< Those of Options::definitions that the string does not replace.
};

/// A recorded build usually shares the key of its plain text. It gets this key in its place if clembed's
/// rewriting could change its meaning, as with quotes in its options. See format/written_build.hpp.
struct OwnKey {
    Digest key;
    std::string reason; ///< Why the meaning could change, for messages.
};

/// A recorded build as the application wrote it, which is what drivers compile.
struct WrittenForm {
    std::size_t file = 0; ///< The file of the unit's tree that has the application's bytes.
    Spelling spelling;
    std::optional<OwnKey> own_key;
    /// A driver then gets the flattened text in place of `file`, but still the application's options.
    bool has_includes = false;
};

/// A text that is compiled by itself: a program's own, or a library's.
struct Unit {
    std::string name;
    Digest tree;
    Digest code; ///< Changes when the text does, but not when the files move.
    Settings settings;
    std::vector<DeviceSettings> device_settings;
    Strings include_macros; ///< The macros that an include such as `#include HEADER` depends on.
    bool ships_source = true;
    /// Whether a __has_include found nothing, so that a load's -I could change the program.
    bool misses_a_header = false;
    Strings embedded_options{}; ///< Each -include whose file became part of the tree.
    std::optional<WrittenForm> written{};

    /// Null unless it is a recorded build with an OwnKey.
    const OwnKey* own_key() const { return written && written->own_key ? &*written->own_key : nullptr; }
};

/// A recorded launch of a kernel.
struct Launch {
    std::string kernel;
    std::string size; ///< As "16x16x1".
    /// Whether the application left the work-group size to the driver. `size` is then the global one.
    bool is_global = false;
};

struct ProgramInfo {
    std::string scope; ///< The C++ namespace.
    std::string name;
    std::string stem;
    bool library = false;
    std::vector<Unit> units; ///< The program's own unit, then every library that it needs. Never empty.
    Strings local_sizes;     ///< As "16x16x1".
    std::string variant;     ///< The name of its VARIANT, or empty.
    /// Set for a recorded clLinkProgram. Each unit is then one of its inputs.
    std::optional<std::string> link_options{};
    std::vector<Launch> launches{};
    /// Set under TYPED: the key of the entry with its KernelChecks, which is a digest of them.
    std::optional<Digest> checks{};

    std::string qualified_name() const { return cat({scope, "::", name}); }
};

/// What one call of a compiler gets.
struct Compilation {
    std::string text;
    BuildOptions options;
};

} // namespace clembed::core
