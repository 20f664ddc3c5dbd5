// One build of a text made at run time, exactly as the application wrote it, and which blobs can stand for
// it.
//
// clembed compiles a program of SOURCES from a rewritten form: LF line ends, and definitions as #define
// lines. Offline compilers get that form of a recorded text too. Most builds mean the same either way, and
// share the key of their text. Any other build has a key of its own, under which only drivers make blobs.
#pragma once

#include "core/format/included_files.hpp"

namespace clembed::core {

struct WrittenBuild {
    std::string_view text; ///< Without zeros at its end.
    Spelling spelling;
    const IncludedFiles* included = nullptr; ///< Null for a text without includes.
};

/// One clBuildProgram, or a clLinkProgram with the clCompileProgram of each input.
struct WrittenProgram {
    std::vector<WrittenBuild> builds;
    std::optional<std::string> link_options{};
};

/// `definitions` are those of Options::definitions. Throws Error for one that is malformed, and for options.
Spelling spelling_of(std::string_view options, const Strings& definitions);

/// Throws Error for malformed options.
Settings settings_in(const Spelling& spelling);

/// What a driver is given: the build's own bytes and options, after its further definitions if it has any.
Compilation as_written(const WrittenBuild& build);

/// As as_written(), but always with the #line marks in front. Interception recognises clembed's own builds by
/// those, and lets them pass.
Compilation with_prelude(const WrittenBuild& build);

/// The name that with_prelude() gives the text in a compiler's log.
inline constexpr std::string_view run_time_source = "<run-time source>";

struct BuildKey {
    Digest key; ///< The key of the blobs that may serve it.
    /// Why the rewritten form may mean something else. Without a doubt, the key is text_key() of the plain
    /// text.
    std::optional<std::string> doubt;
};

/// Throws Error for malformed options.
BuildKey key_of(const WrittenBuild& build);

/// A key that covers the settings too: the object_key() of a build, or the link_key() of a link.
Digest exact_key_of(const WrittenProgram& program);

/// Why a file may mean something else once it is flattened. No compiler gets the own bytes of a text with
/// includes, so such a text then has no blob. `options` matter only for the text itself, and not for its
/// headers.
std::optional<std::string> doubt_about_file(std::string_view bytes, std::string_view options = {});

} // namespace clembed::core
