#pragma once

#include "system/base.hpp"

#include <random>

namespace clembed::generator {

/// A new, private folder that is removed with this object.
class ScratchDirectory {
public:
    ScratchDirectory() {
        do
            path_ = fs::temp_directory_path() / ("clembed-" + hexadecimal(std::random_device()(), 8));
        while (!fs::create_directory(path_));
        fs::permissions(path_, fs::perms::owner_all);
    }
    ScratchDirectory(const ScratchDirectory&) = delete;
    ScratchDirectory& operator=(const ScratchDirectory&) = delete;

    ~ScratchDirectory() {
        std::error_code ignored;
        fs::remove_all(path_, ignored);
    }

    const fs::path& path() const { return path_; }

private:
    fs::path path_;
};

} // namespace clembed::generator
