// Clang's preprocessor, as the reference for what a text means.
#pragma once

#include "support/process.hpp"
#include "unit/project.hpp"

#include "os/files.hpp"

#include <cstdlib>
#include <sstream>

namespace clembed::test {

/// The `#define` lines that stand for the -D options.
inline std::string as_defines(std::string_view options) {
    std::string lines;
    for (const Definition& definition : settings_of(options).definitions)
        if (!definition.undefined)
            lines += cat({"#define ", definition.name, definition.parameters, " ", definition.value, "\n"});
    return lines;
}

/// Preprocesses many inputs in one process.
class Clang {
public:
    struct Result {
        Strings outputs; ///< For each input, its words with one space between them.
        std::string errors;
    };

    Clang() { write({"separator.cl", std::string(separator)}); }

    void add_text(const std::string& text) { add_input({cat({decimal(count_), ".cl"}), text}); }

    /// Adds the files as they are, behind an input that includes the roots. A text that tests its depth
    /// subtracts ROOT_LEVEL, which only that input defines.
    void add_original(const Project& project) {
        std::string input = as_defines(project.options) + "#define ROOT_LEVEL 1\n";
        for (const NamedText& file : project.files)
            write(file);
        for (std::size_t i = 0; i < project.root_count; ++i)
            input += cat({"#include \"", fs::path(project.files[i].name).filename().string(), "\"\n"});
        const fs::path folder = fs::path(project.files.front().name).parent_path();
        add_input({(folder / cat({decimal(count_), ".cl"})).string(), input});
    }

    Result run(std::string_view options) const {
        write({"inputs", inputs_});
        Result result{
            {""}, preprocess(cat({"-P -I", join(MemoryFiles::folders(), " -I"), " ", options, " @inputs"}))};
        std::istringstream output(without_diagnostic_pragmas(read_file(scratch_.path / "output")));
        for (std::string word; output >> word;) {
            if (word == separator)
                result.outputs.emplace_back();
            else
                result.outputs.back().append(result.outputs.back().empty() ? "" : " ").append(word);
        }
        result.outputs.pop_back();
        BOOST_REQUIRE_MESSAGE(result.outputs.size() == count_, result.errors);
        return result;
    }

    std::string predefined_macros(std::string_view version) const {
        BOOST_REQUIRE_EQUAL(
            preprocess(cat({"-dM -finclude-default-header -cl-std=", version, " separator.cl"})), "");
        return read_file(scratch_.path / "output");
    }

private:
    static constexpr std::string_view separator = "end_of_this_input";

    // The flattener writes these for itself. They are no tokens of the program.
    static std::string without_diagnostic_pragmas(std::string_view text) {
        std::string kept;
        for (const std::string& line : split(text, '\n'))
            if (!starts_with(line, "#pragma clang diagnostic"))
                kept += line + "\n";
        return kept;
    }

    void write(const NamedText& file) const {
        const fs::path path = scratch_.path / file.name;
        fs::create_directories(path.parent_path());
        write_file(path, file.text);
    }

    // Returns the errors. The front end is called directly, since the driver starts a process for each input.
    std::string preprocess(std::string_view arguments) const {
        const std::string command =
            cat({"cd '", scratch_.path.string(), "' && clang -cc1 -triple spir64 -E -w -x cl ", arguments,
                 " >output 2>errors"});
        const int status = std::system(command.c_str());
        std::string errors = read_file(scratch_.path / "errors");
        BOOST_REQUIRE_EQUAL(status == 0, errors.empty());
        return errors;
    }

    void add_input(const NamedText& file) {
        write(file);
        inputs_ += file.name + " separator.cl\n";
        ++count_;
    }

    testing::Scratch scratch_;
    std::string inputs_;
    std::size_t count_ = 0;
};

} // namespace clembed::test
