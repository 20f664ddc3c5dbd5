// The flattened text while it is written: whole lines, and the #line marks that keep the user's places.
#pragma once

#include "core/text/build_log.hpp"

#include <initializer_list>
#include <utility>

namespace clembed::core {

class FlatText {
public:
    explicit FlatText(std::string_view first_name) : text_(line_mark(1, first_name)) {}

    void append(std::string_view part) { text_ += part; }

    /// Writes lines of clembed's own. The last part ends in a line end.
    void lines(std::initializer_list<std::string_view> parts) {
        if (text_.back() != '\n')
            text_ += '\n';
        for (const std::string_view part : parts)
            text_ += part;
    }

    void mark(std::size_t line, std::string_view name) {
        lines({line_mark(line, name)});
        last_mark_ = text_.size();
    }

    bool has_mark_after(std::size_t offset) const { return last_mark_ > offset; }
    std::size_t size() const { return text_.size(); }
    std::string take() { return std::move(text_); }

private:
    std::string text_;
    std::size_t last_mark_ = 0;
};

} // namespace clembed::core
