// Walks the files and writes their recipe. flatten.cpp copies a file's directives, and flatten_includes.cpp
// decides what stands for an #include.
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
    /// Thrown where a smaller limit on self-inclusion may still give a text.
    struct TooLarge {
        std::string name;
        std::size_t line;
    };

    Flattener(SourceFiles& files, IncludeGraph& graph, const Settings& settings, const FlattenLimits& limits);

    /// Everything but the text.
    FlatSource run(const std::vector<FileId>& roots);

private:
    struct Failure {
        std::string name;
        SourceProblem problem;
    };

    /// One of the user's conditionals, between its #if and its #endif.
    struct Block {
        std::size_t edits_before;
        /// Its conditions so far, while they are the same throughout the text.
        std::optional<std::string> conditions = "";
        bool is_skippable = false; ///< Of the current branch.
        std::size_t added_ifs = 0; ///< By keep_line_of_elif().
    };

    /// A part that is being written. It is called from many places, so it knows nothing of what is above it.
    struct Frame {
        PartWriter out;
        Certainties certain{};
        std::vector<Block> blocks{};
        std::vector<FileId> open_files{};
        std::optional<Failure> failure{}; ///< What fails on every device that reads the part.
    };

    struct Part {
        std::size_t number = 0;
        bool is_finished = false;
        std::optional<Failure> failure;
        std::optional<MacroNames> changed;
    };

    /// A file that is being copied.
    struct Place {
        FileId file;
        std::string_view text;
        const std::vector<Directive>& directives;
        const UserLines& lines;
        bool tracks_lines;
        bool is_root;
        std::size_t copied = 0;
    };

    enum class Inclusion { root, include, import };
    /// A file, and the directive that starts a guarded branch of it, or else how it is included as a whole.
    using PartKey = std::tuple<FileId, std::size_t, Inclusion>;

    // flatten.cpp
    void write_file(FileId file, Inclusion inclusion);
    void write_directives(Place& place, std::size_t first, std::size_t last);
    void write_directive(Place& place, const Directive& directive);
    void keep_line_of_elif(Place& place, const Directive& directive);
    void write_pragma(Place& place, const Directive& directive);
    bool write_guarded_branch(Place& place, std::size_t index);
    bool replace_has_includes(Place& place, const Directive& directive);
    bool is_edited(FileId file);
    bool note_macro(const Directive& directive);
    void open_block();
    void start_branch(const Directive& condition);
    void close_block();
    void copy_to(Place& place, std::size_t offset);
    void mark(const Place& place, std::size_t offset, std::size_t line);

    // flatten_includes.cpp
    void write_include(const Place& place, const Directive& directive);
    void write_choice(const Place& place, const Directive& directive, const IncludeChoice& choice);
    void enter(FileId file, Inclusion inclusion);
    void write_once_only(FileId file, Inclusion inclusion);
    bool call(PartKey key, DirectiveRange range, const Guard& guard, const std::function<void()>& write);
    void report(const Place& place, const Directive& directive, const std::string& message,
                const std::string& with_folders = "");
    void note_failure(const Failure& failure);
    std::string own_macro(std::string_view purpose, FileId file);

    SourceFiles& files_;
    IncludeGraph& graph_;
    const Settings& settings_;
    FlattenLimits limits_;
    Guards guards_;
    bool keeps_levels_; ///< Whether the text can see how deep it is included.
    bool sees_lines_;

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
