// Walks the files and writes their recipe: see core/text/recipe.hpp for parts, calls and guards. flatten.cpp
// copies a file and its directives, and flatten_includes.cpp writes what replaces an #include.
#pragma once

#include "core/includes/flatten.hpp"
#include "core/includes/guards.hpp"
#include "core/includes/macro_tracker.hpp"
#include "core/includes/recipe_writer.hpp"
#include "core/includes/user_lines.hpp"

#include <tuple>

namespace clembed::core {

class Flattener {
public:
    /// Thrown when the text passes a size limit. flatten() then tries again with less self-inclusion.
    struct TooLarge {
        std::string name;
        std::size_t line;
    };

    Flattener(SourceFiles& files, IncludeGraph& graph, const Settings& settings, const FlattenLimits& limits);

    /// Fills in all of the result but `text`, which comes from following the recipe.
    FlatSource run(const std::vector<FileId>& roots);

private:
    struct Failure {
        std::string name;
        SourceProblem problem;
    };

    /// A conditional whose #endif has not been written yet.
    struct Block {
        std::size_t edits_before; ///< PartWriter::edits() at its #if.
        /// Its #if and #elif lines so far, as one string. Nullopt once they name a macro that can change,
        /// since the same lines could then give another answer elsewhere in the text.
        std::optional<std::string> conditions = "";
        bool is_skippable = false; ///< Whether some devices may skip the current branch.
        /// How many #if lines keep_line_of_elif() has added; each needs an #endif.
        std::size_t added_ifs = 0;
    };

    /// The state of a part while it is written. A part is written once and called from many places, so its
    /// tracker starts empty: it can assume nothing about the text above a call.
    struct Frame {
        PartWriter out;
        MacroTracker tracker{};
        std::vector<Block> blocks{};
        std::vector<FileId> open_files{};
        /// The first error that every device which reads the part would hit.
        std::optional<Failure> failure{};
    };

    struct Part {
        std::size_t number = 0;
        bool is_finished = false;
        std::optional<Failure> failure;
        std::optional<MacroNames> changed; ///< IncludeGraph::changed_by() of the part, once needed.
    };

    /// A file that is being copied, and how far the copy has come.
    struct Cursor {
        FileId file;
        std::string_view text;
        const std::vector<Directive>& directives;
        const UserLines& lines;
        bool tracks_lines; ///< Whether to write the macros that UserLines needs.
        bool is_root;
        std::size_t copied = 0; ///< The offset up to which the file has been copied or replaced.
    };

    enum class Inclusion { root, include, import };
    /// Identifies a part. For a guarded branch: the file and the index of the directive that starts the
    /// branch. For a whole file: the file, no index, and the way in which it is included.
    using PartKey = std::tuple<FileId, std::size_t, Inclusion>;

    // flatten.cpp
    void write_file(FileId file, Inclusion inclusion);
    void write_directives(Cursor& cursor, std::size_t first, std::size_t last);
    void write_directive(Cursor& cursor, const Directive& directive);
    void keep_line_of_elif(Cursor& cursor, const Directive& directive);
    void write_pragma(Cursor& cursor, const Directive& directive);
    bool write_guarded_branch(Cursor& cursor, std::size_t index);
    bool replace_has_includes(Cursor& cursor, const Directive& directive);
    bool may_shift_lines(FileId file);
    bool track_macro(const Directive& directive);
    void open_block();
    void start_branch(const Directive& condition);
    void close_block();
    void copy_to(Cursor& cursor, std::size_t offset);
    void mark(const Cursor& cursor, std::size_t offset, std::size_t line);

    // flatten_includes.cpp
    void write_include(const Cursor& cursor, const Directive& directive);
    void write_choice(const Cursor& cursor, const Directive& directive, const IncludeChoice& choice);
    void enter(FileId file, Inclusion inclusion);
    void write_once_only(FileId file, Inclusion inclusion);
    bool call(PartKey key, DirectiveRange range, const Guard& guard, const std::function<void()>& write);
    void report(const Cursor& cursor, const Directive& directive, const std::string& message,
                const std::string& with_folders = "");
    void note_failure(const Failure& failure);
    std::string file_macro(std::string_view purpose, FileId file);

    SourceFiles& files_;
    IncludeGraph& graph_;
    const Settings& settings_;
    FlattenLimits limits_;
    Guards guards_;
    bool uses_include_level_; ///< Whether a file mentions __INCLUDE_LEVEL__ or __BASE_FILE__.
    bool uses_line_number_;   ///< Whether a file mentions __LINE__ or __builtin_LINE.

    RecipeWriter recipe_;
    std::map<PartKey, Part> parts_;
    std::map<FileId, UserLines> user_lines_;
    Frame* frame_ = nullptr;
    std::size_t open_parts_ = 0;
    std::size_t depth_ = 0;
    std::size_t inclusions_ = 0;
    std::size_t size_ = 0;
    FlatSource result_;
};

} // namespace clembed::core
