// The containers in a file: one in a pack, any number in an executable or a library.
#pragma once

#include "core/format/container.hpp"
#include "system/base.hpp"

#include <memory>

namespace clembed::generator {

/// The entries of every container in `bytes`. What cannot be read is added to `problems`.
Entries scan_containers(std::string_view bytes, Strings& problems);

class PackFile {
public:
    /// Throws Error, naming the file, if it holds no container or any damaged one.
    explicit PackFile(fs::path path);

    const Entries& entries() const { return entries_; }
    std::string name() const { return path_.u8string(); }

    /// Runs `body`, and puts the file's name before the message of an Error that it throws.
    template <typename Body>
    auto reading(Body body) const {
        try {
            return body();
        } catch (const Error& error) {
            refuse({name(), ": ", error.what()});
        }
    }

private:
    fs::path path_;
    std::unique_ptr<const std::string> bytes_; ///< On the heap, so that moving leaves the entries valid.
    Entries entries_;
};

} // namespace clembed::generator
