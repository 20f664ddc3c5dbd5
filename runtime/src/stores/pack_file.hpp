// The containers in a file: one in a pack, any number in an executable or a library.
#pragma once

#include "core/select/store.hpp"
#include "core/support/fail.hpp"
#include "os/files.hpp"

#include <memory>

namespace clembed::detail {

/// One program of a file, with the blobs that its bundle holds. Variants share a key, but not their blobs.
struct PackedProgram final : Store {
    ProgramInfo info;
    Entries blobs;

    /// Gives what BundleStore::find() would give in the executable.
    Entries find(const Query& query, Reach reach) const override;
};

class PackFile final : public Store {
public:
    /// Throws Error, naming the file, if it holds no container or any damaged one.
    explicit PackFile(fs::path path);

    const Entries& entries() const { return entries_; }
    std::string name() const { return path_.u8string(); }

    /// Each program once, by name. They refer to this file. Throws Error.
    std::vector<PackedProgram> programs() const;

    Entries find(const Query& query, Reach /*reach*/) const override {
        return blobs_with_key(entries_, query.key, query.type);
    }
    Entries outlines() const override { return entries_of_type(entries_, EntryType::outline); }

    /// Runs `body`, and puts the file's name before the message of an Error that it throws.
    template <typename Body>
    auto reading(Body body) const {
        try {
            return body();
        } catch (const Error& error) {
            fail(CL_INVALID_VALUE, {name(), ": ", error.what()});
        }
    }

private:
    fs::path path_;
    std::unique_ptr<const std::string> bytes_; ///< On the heap, so that moving leaves the entries valid.
    Entries entries_;
};

} // namespace clembed::detail
