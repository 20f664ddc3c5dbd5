// A pack that an application's builds are served from. It stays on the disk: only its index is read at first,
// and then the entries of each program that is asked for.
//
// It is not mapped, since the application would then crash if the file were overwritten while it runs. As it
// is, the checksums fail, and the program compiles.
#pragma once

#include "os/locks.hpp"
#include "stores/pack_file.hpp"

#include <set>

namespace clembed::detail {

/// Thread-safe.
class ServedPack final : public Store {
public:
    /// Throws as PackFile does. A file that is not one container, such as an executable, is read whole.
    explicit ServedPack(const fs::path& path);

    Entries find(const Query& query, Reach reach) const override;
    Entries outlines() const override;

private:
    bool read_index();
    void read_part(std::string_view part) const;
    Entries read_entries(FunctionRef<bool(const Entry&)> is_wanted) const;

    fs::path path_;
    std::optional<PackFile> whole_;
    /// As large as the file. The system gives it memory only where parts have been read into it.
    std::unique_ptr<char[]> image_;
    std::size_t size_ = 0;
    mutable ForkSafeMutex reading_;
    mutable std::set<const char*> entries_read_; ///< By their metadata's address.
};

} // namespace clembed::detail
