// The options of one compilation: the string that a driver gets, and what clembed reads from that string.
#pragma once

#include "core/support/strings.hpp"

namespace clembed::core {

/// OpenCL C, or C++ for OpenCL, which has digit separators and raw strings, and no trigraphs.
enum class Language { c, cpp };

/// The value of one -cl-std option.
struct LanguageVersion {
    std::string name; ///< As it was written: "CL1.2" or "CLC++2021".
    Language language = Language::c;
    std::uint32_t number = 0; ///< 120 for "CL1.2". 0 for C++, and for a name that is no version.
};

class BuildOptions {
public:
    /// Accepts any string, since only a compiler can say that an option is wrong.
    BuildOptions(std::string text = {});
    BuildOptions(const char* text) : BuildOptions(std::string(text)) {}

    /// The string as it was given, byte for byte.
    const std::string& text() const { return text_; }
    /// The string as split_arguments() splits it.
    const Strings& arguments() const { return arguments_; }

    /// The distinct values of -cl-std, with the last one last. Where there are several, some drivers take the
    /// first and others the last.
    const std::vector<LanguageVersion>& versions() const { return versions_; }
    /// These two follow the last -cl-std, as clang does. Without one, the language is OpenCL C 1.x, unless -x
    /// selects C++.
    Language language() const { return language_; }
    bool is_opencl_c_1() const { return versions_.empty() || versions_.back().number / 100 == 1; }

private:
    void add_version(std::string_view name);

    std::string text_;
    Strings arguments_;
    std::vector<LanguageVersion> versions_;
    Language language_ = Language::c;
};

/// Splits at white space. As in a shell, quotes group and are removed, `\"` is a quote, and a backslash
/// keeps a space, unless an option follows. Throws Error if a quote is not closed.
Strings split_arguments(std::string_view command_line);

} // namespace clembed::core
