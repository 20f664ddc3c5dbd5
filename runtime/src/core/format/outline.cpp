#include "core/format/outline.hpp"

#include "core/support/bytes.hpp"

#include <algorithm>

namespace clembed::core {
namespace {

constexpr std::size_t line_hash_size = 2;
constexpr std::size_t header_hash_size = 4;

struct Outline {
    std::string_view name;
    std::string_view lines;
    std::string_view headers;
};

Outline read_outline(std::string_view bytes) {
    Reader in(bytes);
    return {in.string(), in.string(), in.string()};
}

template <typename Iterator>
std::size_t equal_bytes(const Iterator& one, const Iterator& one_end, const Iterator& other,
                        const Iterator& other_end) {
    return static_cast<std::size_t>(std::mismatch(one, one_end, other, other_end).first - one);
}

std::size_t equal_start(std::string_view one, std::string_view other) {
    return equal_bytes(one.begin(), one.end(), other.begin(), other.end());
}

// How many bytes the two have in common at their start and at their end.
std::size_t similarity(std::string_view one, std::string_view other) {
    const std::size_t start = equal_start(one, other);
    one.remove_prefix(start);
    other.remove_prefix(start);
    return start + equal_bytes(one.rbegin(), one.rend(), other.rbegin(), other.rend());
}

std::string describe_difference(const Outline& own, const Outline& recorded, std::string_view text,
                                const SourceTree& tree) {
    if (own.lines != recorded.lines) {
        const std::size_t line = equal_start(own.lines, recorded.lines) / line_hash_size;
        for (std::size_t i = 0; i < line; ++i)
            take_until(text, '\n');
        return cat({"at line ", decimal(line + 1), ": ", trim(take_until(text, '\n')).substr(0, 200)});
    }
    const std::size_t file = 1 + equal_start(own.headers, recorded.headers) / header_hash_size;
    if (file >= tree.files.size())
        return "in its headers, or in how its options are written";
    const std::string& name = tree.files[file].name;
    return cat({"in the header ", name.substr(name.rfind('/') + 1)});
}

} // namespace

std::string outline_of(std::string_view text, const SourceTree& tree) {
    const std::string name = to_string(digest(text)).substr(0, 8);
    Writer lines;
    while (!text.empty())
        lines.fixed(checksum(take_until(text, '\n')), line_hash_size);
    Writer headers;
    for (std::size_t file = 1; file < tree.files.size(); ++file)
        headers.fixed(tree.files[file].text.low, header_hash_size);
    return Writer().string(name).string(lines.bytes()).string(headers.bytes()).bytes();
}

std::optional<std::string> describe_nearest(const Entries& outlines, std::string_view text,
                                            const SourceTree& tree) {
    const std::string own_bytes = outline_of(text, tree);
    const Outline own = read_outline(own_bytes);
    std::optional<std::string> nearest;
    std::size_t best = 0;
    for (const Entry& entry : outlines) {
        const std::string bytes = read_payload(entry);
        const Outline recorded = read_outline(bytes);
        const std::size_t lines = similarity(own.lines, recorded.lines);
        const std::size_t score = lines + similarity(own.headers, recorded.headers);
        if (2 * lines < std::max(own.lines.size(), recorded.lines.size()) || score <= best)
            continue;
        best = score;
        nearest = cat({"it differs from the recorded text ", recorded.name, " ",
                       describe_difference(own, recorded, text, tree)});
    }
    return nearest;
}

} // namespace clembed::core
