#pragma once

#include "system/cleanup.hpp"
#include "system/process.hpp"

namespace clembed::generator {

/// A new, private folder that is removed with this object.
class ScratchDirectory {
public:
    const fs::path& path() const { return path_; }

private:
    fs::path path_ = make_temporary_directory();
    Cleanup removal_{[this] {
        // After an interruption, another thread may still add a file.
        std::error_code error;
        for (int tries = 0; tries < 3 && (tries == 0 || error); ++tries)
            fs::remove_all(path_, error);
    }};
};

} // namespace clembed::generator
