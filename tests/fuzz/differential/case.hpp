// A program as files and settings, the loads to try on it, and what is certain about them.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace differential {

using Strings = std::vector<std::string>;

/// One bit each, so that a table can name several.
enum Driver : unsigned { oclgrind = 1, intel = 2, pocl = 4, rusticl = 8, clover = 16 };
constexpr unsigned any_driver = oclgrind | intel | pocl | rusticl | clover;

struct Settings {
    Strings definitions{}; ///< `NAME=value`.
    Strings options{};     ///< Each as it is written for clBuildProgram.
};

/// Allows clembed to refuse the construct `kind`, provided that its message holds `words`.
struct Refusal {
    std::string kind;
    std::string words;
};

struct Load {
    Settings settings{};
    bool takes_blob = false; ///< Its settings are known to give the program that was built.
    std::vector<Refusal> refusals{};
};

struct Link {
    std::string path;
    std::string target; ///< Relative to the link's folder.
    bool hard = false;
};

/// Paths are relative to the project's folder. All but `../user` are out of reach while the program loads.
struct Case {
    static constexpr const char* main_file = "src/main.cl";

    std::map<std::string, std::string> files;
    std::vector<Link> links;
    std::vector<Link> moved_links; ///< After the loads these are pointed elsewhere, and the build runs again.
    Strings folders;
    Settings settings;
    std::vector<Load> loads;       ///< The first has no settings of its own.
    std::vector<Refusal> refusals; ///< For the build, and for every load.
    Strings probes;                ///< What each value that the kernel `probe` writes is about.
    bool broken = false;           ///< It is meant not to compile with the build's own settings.
};

/// What an application would pass in place of using clembed. A load's definitions replace the build's.
std::string raw_options(const Case& source, const Load& load);

/// These write below the working directory.
void write_files(const Case& source);
void make_link(const Link& link);

inline std::string joined(const Strings& parts, const std::string& separator) {
    std::string text;
    for (const std::string& part : parts)
        text += (&part == parts.data() ? "" : separator) + part;
    return text;
}

} // namespace differential
