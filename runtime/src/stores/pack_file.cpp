#include "stores/pack_file.hpp"

#include <algorithm>
#include <map>
#include <new>

namespace clembed::detail {
namespace {

// A header carries its own checksum, so containers are found without knowing the executable's format.
Entries scan_containers(std::string_view bytes) {
    Entries entries;
    for (std::size_t at = bytes.find(container_magic); at != bytes.npos;) {
        const auto size = static_cast<std::size_t>(container_size(bytes.substr(at)));
        if (size != 0) {
            const Entries found = read_container(bytes.substr(at, size));
            entries.insert(entries.end(), found.begin(), found.end());
        }
        at = bytes.find(container_magic, at + std::max<std::size_t>(size, 1));
    }
    if (entries.empty())
        fail(CL_INVALID_VALUE, {"it holds no clembed programs. Give a .clpack, or the executable or library "
                                "that links the kernel target"});
    return entries;
}

} // namespace

Entries PackedProgram::find(const Query& query, Reach reach) const {
    Entries found;
    for (const Entry& blob : blobs_with_key(blobs, query.key))
        if (reach == Reach::all || blob.device_hint == 0 || blob.device_hint == device_hint(query.device))
            found.push_back(blob);
    return found;
}

PackFile::PackFile(fs::path path) : path_(std::move(path)) {
    try {
        bytes_ = std::make_unique<const std::string>(read_file(path_));
    } catch (const std::bad_alloc&) {
        fail(CL_OUT_OF_HOST_MEMORY, {"memory ran out while ", name(), " was read"});
    }
    entries_ = reading([&] {
        if (starts_with(*bytes_, "version https://git-lfs"))
            fail(CL_INVALID_VALUE, {"it is a Git LFS pointer: run `git lfs pull`"});
        const bool is_pack = starts_with(*bytes_, container_magic) || path_.extension() == ".clpack";
        return is_pack ? read_container(*bytes_) : scan_containers(*bytes_);
    });
}

// A blob belongs to the program that stands before it in its container.
std::vector<PackedProgram> PackFile::programs() const {
    std::vector<PackedProgram> programs;
    std::map<Digest, std::size_t> places;
    std::optional<std::size_t> current;
    for (const Entry& entry : entries_) {
        if (entry.type == EntryType::program) {
            current = places.try_emplace(entry.key, programs.size()).first->second;
            if (current == programs.size())
                programs.emplace_back().info = decode_program(entry.metadata);
        } else if (entry.type == EntryType::blob && current) {
            programs[*current].blobs.push_back(entry);
        }
    }
    std::stable_sort(programs.begin(), programs.end(), [](const PackedProgram& a, const PackedProgram& b) {
        return a.info.qualified_name() < b.info.qualified_name();
    });
    return programs;
}

} // namespace clembed::detail
