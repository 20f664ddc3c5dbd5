// Writes the bytes of a recipe, and leaves out the steps that would have no effect.
#pragma once

#include "core/support/bytes.hpp"
#include "core/text/recipe.hpp"

#include <map>

namespace clembed::core {

/// A whole recipe: its table of strings, and its parts.
class RecipeWriter {
public:
    /// Adds the string to the table, unless it is there, and returns its index.
    std::size_t string(const std::string& text);

    /// Reserves a part's number, so that it can be called before it is finished.
    std::size_t new_part();
    void set_part(std::size_t part, std::string bytes) { parts_[part] = std::move(bytes); }

    std::string bytes() const { return Writer().strings(strings_).strings(parts_).bytes(); }

private:
    Strings strings_;
    std::map<std::string, std::size_t> places_;
    Strings parts_;
};

/// Writes the steps of one part. RecipeStep describes them.
class PartWriter {
public:
    PartWriter(RecipeWriter& recipe, const std::string& guard, unsigned flags);

    void copy(FileId file, std::size_t begin, std::size_t end);
    void mark(FileId file, std::size_t line);
    /// Generated lines, each with its line end. An empty text writes no step.
    void lines(const std::string& text);
    /// Generated text within a line: `with_folders` if the driver gets -I folders, and else `text`.
    void insert(const std::string& text, const std::string& with_folders);
    void call(std::size_t part);

    /// Starts a branch that some devices skip. Pass an empty condition if its answer can change within the
    /// text.
    void open(std::string condition);
    void close();

    /// Counts the marks, generated lines and calls so far. If it has grown inside a conditional, the line
    /// after the #endif needs a mark.
    std::size_t edits() const { return edits_; }

    std::string finish();

private:
    struct Range {
        FileId file;
        std::size_t begin;
        std::size_t end;
    };

    Writer& step(RecipeStep step) { return out_.fixed(static_cast<std::uint8_t>(step), 1); }
    void flush_copy();
    void flush();

    RecipeWriter& recipe_;
    Writer out_;
    std::optional<Range> copy_;                          ///< Held back, since the next copy may continue it.
    std::optional<std::pair<FileId, std::size_t>> mark_; ///< Held back, since the next mark may replace it.
    Strings branches_; ///< The conditions of the open branches, outermost first.
    /// How many of them have their `open` step. That step is written only when a call follows in the branch.
    std::size_t written_branches_ = 0;
    std::size_t edits_ = 0;
};

} // namespace clembed::core
