// Every file that a text can reach, on any device.
//
// No conditional is evaluated, since conditions depend on the device. A computed include is therefore
// resolved once for each combination of the definitions that its macros have anywhere in the text. The
// flattened text tracks which definition is in force in a marker macro, and lets the driver choose.
#pragma once

#include "core/model/settings.hpp"
#include "core/text/directives.hpp"

#include <deque>
#include <map>
#include <optional>

namespace clembed::core {

using FileId = std::size_t;

/// Where files come from: the disk, a bundle, or a test. Ids are small and dense.
class SourceFiles {
public:
    SourceFiles() = default;
    SourceFiles(const SourceFiles&) = delete;
    SourceFiles& operator=(const SourceFiles&) = delete;
    virtual ~SourceFiles() = default;

    /// `spelling` is `"name"` or `<name>`, after `next` for #include_next.
    virtual std::optional<FileId> find(FileId includer, const std::string& spelling) = 0;
    /// UTF-8 with LF line ends. It stays valid for as long as this object does.
    virtual std::string_view text(FileId file) = 0;
    virtual std::string name(FileId file) = 0;
};

/// The name inside a spelling.
std::string_view header_name(std::string_view spelling);

/// One outcome of an #include or a __has_include.
struct IncludeChoice {
    std::string condition; ///< On marker macros; empty if there is no other outcome.
    std::string spelling;  ///< Empty if the macros give no header name.
    std::optional<FileId> file;
};

/// The place of one `__has_include(...)` among a directive's arguments.
struct HasInclude {
    std::size_t first;
    std::size_t last;
};

std::vector<HasInclude> find_has_includes(const Directive& directive);

class IncludeGraph {
public:
    static constexpr std::size_t max_choices = 1024;

    IncludeGraph(SourceFiles& files, const std::vector<FileId>& roots, const Settings& settings);

    const ScannedFile& scanned(FileId file) const { return *scanned_[file]; }

    std::vector<IncludeChoice> choices(FileId file, const Directive& include);
    /// What replaces a `__has_include(...)`: 0, 1, or a condition on marker macros.
    std::string value_of(FileId file, const Directive& directive, HasInclude use);

    /// The lines that must follow a define, undef or push_or_pop to keep its marker true. Mostly none.
    std::string marker_update(const Directive& directive) const;

    /// Whether the macro stays defined once it is.
    bool is_never_undefined(const std::string& name) const;
    /// Whether a word in a condition can mean one thing here and another thing there.
    bool can_change(const std::string& word) const;
    /// Whether one #define is all that can define the macro.
    bool has_one_definition(const std::string& name) const;

    /// The names that computed includes looked up, whether or not they were macros.
    Strings include_macros() const;

private:
    struct Macro {
        /// What it can be: first as the settings leave it, then after each directive. Empty is undefined.
        std::vector<std::string_view> states{std::string_view()};
        std::size_t define_count = 0;
        bool can_be_undefined = false;
        bool chooses_include = false;

        std::size_t state_of(std::string_view definition) const;
    };

    void add_file(FileId file);
    void follow_includes(FileId file);
    std::vector<IncludeChoice> resolve(FileId file, std::size_t line, const Tokens& operand, bool next);

    SourceFiles& files_;
    std::deque<std::optional<ScannedFile>> scanned_;
    std::vector<FileId> order_;
    Strings settings_definitions_;
    std::map<std::string, Macro> macros_;
};

} // namespace clembed::core
