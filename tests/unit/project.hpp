// What the unit tests share: a program's files, and ways to look at a failure.
#pragma once

#include "support/memory_files.hpp"

#include "core/format/container.hpp"

#include <clembed/clembed.hpp>

#include <boost/test/unit_test.hpp>

#include <numeric>

namespace clembed::test {

inline Settings settings_of(std::string_view command_line) {
    Settings settings;
    settings.add_arguments(split_arguments(command_line));
    return settings;
}

struct Project {
    std::vector<NamedText> files;
    std::string options{};
    std::size_t root_count = 1; ///< The first files are the roots.

    FlatSource flattened(const FlattenLimits& limits = {}) const {
        MemoryFiles memory(files);
        std::vector<FileId> roots(root_count);
        std::iota(roots.begin(), roots.end(), 0);
        return flatten(memory, roots, settings_of(options), limits);
    }
};

/// The message and the build log of the Error that `action` throws; empty if it throws none.
template <typename Action>
std::string error_of(Action action) {
    try {
        action();
    } catch (const Error& error) {
        return cat({error.what(), "\n", error.build_log()});
    }
    return {};
}

/// What reading every entry of a container throws.
inline std::string error_on_opening(std::string_view bytes) {
    return error_of([&] {
        for (const Entry& entry : read_container(bytes))
            read_payload(entry);
    });
}

inline boost::test_tools::assertion_result mentions(std::string_view text, std::string_view part) {
    boost::test_tools::assertion_result result(contains(text, part));
    result.message() << "\n\"" << part << "\" is not in \"" << text << '"';
    return result;
}

inline std::size_t occurrences(std::string_view text, std::string_view part) {
    return (text.size() - replace_all(text, part, "").size()) / part.size();
}

} // namespace clembed::test
