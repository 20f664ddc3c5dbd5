// A case on disk, and its build by the clembed executable.
#pragma once

#include "case.hpp"

#include <filesystem>
#include <optional>

namespace differential {

namespace fs = std::filesystem;

/// The two containers of a program, as the generated C++ would hold them.
struct Containers {
    std::string blobs;
    std::string sources;
};

struct Build {
    std::optional<Containers> containers; ///< None if it failed.
    std::string log;
};

/// While it lives, the project's folder is the current one.
class Project {
public:
    /// Writes the files below `folder`. They stay there.
    Project(const Case& source, fs::path folder);
    Project(const Project&) = delete;
    Project& operator=(const Project&) = delete;
    ~Project();

    /// `device_list` is what write_device_list() wrote.
    Build build(const fs::path& device_list) const;

    /// Moves the case's links. Returns whether a build tool would see a change in what the depfile names.
    bool move_links() const;

    /// While this lives, the project's files cannot be read, as on a user's machine.
    class Away {
    public:
        explicit Away(const Project& project);
        Away(const Away&) = delete;
        Away& operator=(const Away&) = delete;
        ~Away();

    private:
        fs::path folder_;
    };

private:
    const Case& case_;
    fs::path folder_;
    fs::path previous_folder_ = fs::current_path();
};

void write_device_list(const fs::path& file);

} // namespace differential
