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
        std::string name; ///< Relative. Only entries for one file share a name.
        Digest text;
        std::vector<Include> includes;
        /// An earlier entry for the same file on disk, from which its includes may lead elsewhere.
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

/// The blob key of a recorded build that may mean something else once it is rewritten as SOURCES are.
struct OwnKey {
    Digest key;
    std::string reason; ///< Why it may, for people.
};

/// A recorded build as the application wrote it, which is what drivers compile.
struct WrittenForm {
    std::size_t file = 0; ///< The file of the unit's tree that has the application's bytes.
    Spelling spelling;
    std::optional<OwnKey> own_key;
};

/// A text that is compiled by itself: a program's own, or a library's.
struct Unit {
    std::string name;
    Digest tree;
    Digest code; ///< Changes when the text does, but not when the files move.
    Settings settings;
    std::vector<DeviceSettings> device_settings;
    Strings include_macros; ///< The names that computed includes depend on.
    bool ships_source = true;
    /// Whether a __has_include found nothing, so that a load's -I could change the program.
    bool misses_a_header = false;
    Strings embedded_options{}; ///< Each -include whose file became part of the tree.
    std::optional<WrittenForm> written{};

    /// Null if it has none.
    const OwnKey* own_key() const { return written && written->own_key ? &*written->own_key : nullptr; }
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

/// What one call of a compiler gets.
struct Compilation {
    std::string text;
    BuildOptions options;
};

} // namespace clembed::core
