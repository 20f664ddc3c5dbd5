#include "core/includes/recipe_writer.hpp"

namespace clembed::core {

std::size_t RecipeWriter::string(const std::string& text) {
    const auto [place, is_new] = places_.try_emplace(text, strings_.size());
    if (is_new)
        strings_.push_back(text);
    return place->second;
}

std::size_t RecipeWriter::new_part() {
    parts_.emplace_back();
    return parts_.size() - 1;
}

// A recipe identifies a guard by the index of its string. The guard of `#if !G` gets the string "G ", so that
// it is not confused with that of `#ifndef G`.
PartWriter::PartWriter(RecipeWriter& recipe, const std::string& guard, unsigned flags) : recipe_(recipe) {
    out_.number(recipe.string((flags & guard_has_value) != 0 ? guard + " " : guard)).number(flags);
}

void PartWriter::flush_copy() {
    if (copy_)
        step(RecipeStep::copy).number(copy_->file).number(copy_->begin).number(copy_->end - copy_->begin);
    copy_.reset();
}

void PartWriter::flush() {
    flush_copy();
    if (mark_)
        step(RecipeStep::mark).number(mark_->first).number(mark_->second);
    mark_.reset();
}

void PartWriter::copy(FileId file, std::size_t begin, std::size_t end) {
    if (begin == end)
        return;
    if (!mark_ && copy_ && copy_->file == file && copy_->end == begin) {
        copy_->end = end;
        return;
    }
    flush();
    copy_ = {file, begin, end};
}

void PartWriter::mark(FileId file, std::size_t line) {
    mark_ = {file, line};
    ++edits_;
}

void PartWriter::lines(const std::string& text) {
    if (text.empty())
        return;
    flush();
    step(RecipeStep::lines).number(recipe_.string(text));
    ++edits_;
}

void PartWriter::insert(const std::string& text, const std::string& with_folders) {
    flush();
    step(RecipeStep::insert).number(recipe_.string(text)).number(recipe_.string(with_folders));
}

// A pending mark is dropped, since the part starts with a mark of its own.
void PartWriter::call(std::size_t part) {
    mark_.reset();
    flush();
    for (; written_branches_ < branches_.size(); ++written_branches_)
        step(RecipeStep::open).number(recipe_.string(branches_[written_branches_]));
    step(RecipeStep::call).number(part);
    ++edits_;
}

void PartWriter::open(std::string condition) {
    branches_.push_back(std::move(condition));
}

void PartWriter::close() {
    branches_.pop_back();
    if (written_branches_ > branches_.size()) {
        step(RecipeStep::close);
        --written_branches_;
    }
}

std::string PartWriter::finish() {
    flush_copy();
    return out_.bytes();
}

} // namespace clembed::core
