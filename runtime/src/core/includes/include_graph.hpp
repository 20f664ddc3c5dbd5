// Scans every file that the roots can include on some device, and collects the definitions of their macros.
#pragma once

#include "core/includes/has_include.hpp"

#include <deque>

namespace clembed::core {

/// One header that an #include can name. `#include IMPL` has a choice for each definition of IMPL.
struct IncludeChoice {
    std::string condition; ///< When it applies, as a test of MacroTable's markers. Empty for the only choice.
    std::string spelling;  ///< `"name"` or `<name>`. Empty if the macros give no header name.
    std::optional<FileId> file; ///< Nullopt if the header was not found.
};

/// Some directives of one file: from `first` up to, but not including, `last`.
struct DirectiveRange {
    FileId file = 0;
    std::size_t first = 0;
    std::size_t last = 0;
};

class IncludeGraph {
public:
    IncludeGraph(SourceFiles& files, const std::vector<FileId>& roots, const Settings& settings);

    /// All the files, in the order in which they were found.
    const std::vector<FileId>& files() const { return order_; }
    const ScannedFile& scanned(FileId file) const { return *scanned_[file]; }
    DirectiveRange whole(FileId file) const { return {file, 0, scanned(file).directives.size()}; }
    Language language() const { return language_; }

    MacroTable& macros() { return macros_; }
    HasIncludes& has_includes() { return has_includes_; }

    std::vector<IncludeChoice> choices(FileId file, const Directive& include);

    /// Of the macros for which MacroTable::is_variable() holds, those that the range or its includes can
    /// change.
    MacroNames changed_by(DirectiveRange range);

    /// Whether any file or definition holds this string.
    bool mentions(std::string_view part) const;
    /// Whether some #import leads to the file.
    bool is_imported(FileId file) const { return imported_.count(files_.original(file)) != 0; }
    /// Whether PragmaOperators has added a directive to some file.
    bool has_pragma_operators() const { return has_pragma_operators_; }

private:
    void add_file(FileId file);
    void follow_includes(FileId file);
    void add_pragma_operators();

    SourceFiles& files_;
    const Settings& settings_;
    Language language_;
    MacroTable macros_;
    HasIncludes has_includes_;
    std::deque<std::optional<ScannedFile>> scanned_;
    std::vector<FileId> order_;
    std::set<FileId> imported_;
    bool has_pragma_operators_ = false;
};

} // namespace clembed::core
