#include "stores/served_pack.hpp"

namespace clembed::detail {

ServedPack::ServedPack(const fs::path& path) : path_(fs::absolute(path)) {
    if (!read_index()) {
        image_.reset();
        whole_.emplace(path);
    }
}

// Gives false for anything odd, which PackFile then explains.
bool ServedPack::read_index() try {
    std::error_code unknown;
    const std::uintmax_t size = fs::file_size(path_, unknown);
    if (unknown || size < header_size || size > PTRDIFF_MAX)
        return false;
    size_ = static_cast<std::size_t>(size);
    image_.reset(new char[size_]);
    const std::string_view image(image_.get(), size_);
    read_part(image.substr(0, header_size));
    if (container_size(image) != size_)
        return false;
    read_part(image.substr(0, size_with_index(image)));
    read_entries([](const Entry& /*entry*/) { return false; });
    return true;
} catch (const std::exception&) {
    return false;
}

void ServedPack::read_part(std::string_view part) const {
    const auto offset = static_cast<std::size_t>(part.data() - image_.get());
    read_file_part(path_, offset, image_.get() + offset, part.size());
}

// Another thread may be using an entry that was read before, so none is read twice.
Entries ServedPack::read_entries(FunctionRef<bool(const Entry&)> is_wanted) const {
    const auto lock = reading_.lock();
    return read_some_entries({image_.get(), size_}, [&](const Entry& entry) {
        if (!is_wanted(entry))
            return false;
        const char* place = entry.metadata.empty() ? entry.stored.data() : entry.metadata.data();
        if (entries_read_.count(place) == 0) {
            read_part(entry.metadata);
            read_part(entry.stored);
            entries_read_.insert(place);
        }
        return true;
    });
}

// The neighbours that a blob is stored against have its key, and so are read with it.
Entries ServedPack::find(const Query& query, Reach reach) const {
    if (whole_)
        return whole_->find(query, reach);
    return read_entries(
        [&](const Entry& entry) { return entry.type == query.type && entry.key == query.key; });
}

Entries ServedPack::outlines() const {
    if (whole_)
        return whole_->outlines();
    return read_entries([](const Entry& entry) { return entry.type == EntryType::outline; });
}

} // namespace clembed::detail
