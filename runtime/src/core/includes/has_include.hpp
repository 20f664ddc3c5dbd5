// Answers __has_include from the build machine's files, since the driver has none of them.
#pragma once

#include "core/includes/macro_table.hpp"
#include "core/text/source_files.hpp"

namespace clembed::core {

/// What stands in the flattened text for a range of a directive.
struct Replacement {
    std::size_t begin = 0;
    std::size_t end = 0;
    std::string text;
    /// For a driver with folders of its own, which is asked for the headers that were not found.
    std::string with_folders;
};

class HasIncludes {
public:
    HasIncludes(SourceFiles& files, MacroTable& macros, const Settings& settings);

    /// Takes note of a #define that hides a __has_include from the conditions that use it.
    void add(FileId file, const Directive& directive);

    /// In the order of the text.
    std::vector<Replacement> replacements(FileId file, const Directive& directive);

    /// Whether a condition had to be expanded to get at a __has_include.
    bool has_expanded() const { return has_expanded_; }

private:
    struct HidingMacro {
        std::string name;
        /// Set if the answer can be written into the #define, for the files of the same folder.
        std::optional<FileId> answered_in;
        bool is_next = false;
    };

    void add_if_pasted(const Tokens& tokens, bool starts_with_name);
    const MacroNames& macros_to_expand(FileId file);
    Replacement answer(FileId file, const Tokens& operand, bool next, const MacroLookup& lookup);
    Replacement answer_use(FileId file, const Directive& directive, std::size_t first, std::size_t last);
    Replacement expand_condition(FileId file, const Directive& directive, const MacroLookup& lookup);

    SourceFiles& files_;
    MacroTable& macros_;
    std::vector<HidingMacro> hiding_;
    std::map<FileId, MacroNames> to_expand_;
    bool has_expanded_ = false;
};

} // namespace clembed::core
