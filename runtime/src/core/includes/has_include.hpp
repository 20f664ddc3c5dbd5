// Replaces each __has_include with 1 or 0, from the build machine's files, since the driver has none of them.
//
// A *wrapper* is a macro that holds one, such as `#define HAS(x) __has_include(x)`. Where its answer depends
// on the use, the condition that uses it is expanded, and the result is answered.
#pragma once

#include "core/includes/macro_table.hpp"
#include "core/text/source_files.hpp"

namespace clembed::core {

/// The text that replaces a range of offsets in a directive.
struct Replacement {
    std::size_t begin = 0;
    std::size_t end = 0;
    std::string text;
    /// Used instead if the driver gets -I folders. It leaves the __has_include of a missing header to the
    /// driver.
    std::string with_folders;
};

class HasIncludes {
public:
    HasIncludes(SourceFiles& files, MacroTable& macros, const Settings& settings);

    /// Call this for every directive of every file, to collect the wrappers.
    void add(FileId file, const Directive& directive);

    /// The answers to the __has_include uses in one directive, from left to right.
    std::vector<Replacement> replacements(FileId file, const Directive& directive);

    /// Whether some condition used a wrapper, and had to be expanded.
    bool has_expanded() const { return has_expanded_; }

private:
    struct Wrapper {
        std::string name;
        /// For a wrapper with a fixed name, such as `#define HAS_A __has_include("a.h")`: the file that
        /// defines it. The #define gets the answer for that file, which holds for the conditions in the same
        /// folder.
        std::optional<FileId> answered_in;
        bool is_next = false; ///< With __has_include_next, that answer holds only in the same file.
    };

    void add_if_pasted(const Tokens& tokens, bool starts_with_name);
    const MacroNames& macros_to_expand(FileId file);
    Replacement answer(FileId file, const Tokens& operand, bool next, const MacroLookup& lookup);
    Replacement answer_use(FileId file, const Directive& directive, std::size_t first, std::size_t last);
    Replacement expand_condition(FileId file, const Directive& directive, const MacroLookup& lookup);

    SourceFiles& files_;
    MacroTable& macros_;
    std::vector<Wrapper> wrappers_;
    std::map<FileId, MacroNames> to_expand_;
    bool has_expanded_ = false;
};

} // namespace clembed::core
