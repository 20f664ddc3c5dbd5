#pragma once

#include "system/base.hpp"

namespace clembed::generator {

/// One Make rule, escaped as compilers do it, for Ninja, Make and CMake to read.
inline std::string depfile_text(const fs::path& output, const std::vector<fs::path>& inputs) {
    const auto escaped = [](const fs::path& path) {
        std::string text;
        for (const char c : fs::absolute(path).generic_u8string()) {
            if (c == ' ' || c == '\t' || c == '#' || c == '$')
                text += c == '$' ? '$' : '\\';
            text += c;
        }
        return text;
    };
    std::string rule = escaped(output) + ":";
    for (const fs::path& input : inputs)
        rule += " \\\n  " + escaped(input);
    return rule + "\n";
}

} // namespace clembed::generator
