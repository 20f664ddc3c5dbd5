// A container that is being put together. It owns the bytes that its entries point to.
#pragma once

#include "core/format/entries.hpp"
#include "packs/compression.hpp"

#include <deque>
#include <map>
#include <optional>
#include <set>
#include <tuple>

namespace clembed::generator {

class ContainerBuilder {
public:
    /// An entry is stored with `codec`, unless that would make it larger.
    explicit ContainerBuilder(Codec codec) : codec_(codec) {}
    ContainerBuilder(const ContainerBuilder&) = delete;
    // NOLINTNEXTLINE(*-noexcept-move-constructor): a deque's can throw.
    ContainerBuilder(ContainerBuilder&&) = default;

    /// Each of these ignores what the pack has already.
    void add(EntryType type, Digest key, const std::string& metadata, const std::string& payload);
    void add(const ProgramInfo& program);
    /// Throws Error if the entry is damaged.
    void copy(const Entry& entry);

    /// Null if absent. It is valid until the next entry is added.
    const Entry* find(EntryType type, Digest key) const;
    bool has(EntryType type, Digest key) const { return find(type, key) != nullptr; }
    /// The entries, each as this builder has it already if it does. That saves compressing it again.
    Entries stored_form_of(Entries entries) const;
    const Entries& entries() const { return entries_; }
    std::string bytes() const;

    /// Takes frames that were made before, to use in place of compressing again. The bytes stay the same.
    void learn(const Frames& frames) { frames_.insert(frames.begin(), frames.end()); }
    /// Each frame that bytes() needs.
    Frames all_frames() const;

private:
    void keep(Entry entry);

    Codec codec_;
    Entries entries_;
    Frames frames_;
    std::deque<std::string> storage_;
    /// The place of each entry, by its type, its key, and a digest of the rest.
    std::map<std::tuple<EntryType, Digest, Digest>, std::size_t> known_;
};

/// Codec::zstd, unless this clembed was built without it.
inline constexpr Codec best_codec = CLEMBED_COMPRESSION ? Codec::zstd : Codec::none;

std::vector<ProgramInfo> programs_in(const Entries& entries);

} // namespace clembed::generator
