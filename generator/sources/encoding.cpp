#include "sources/encoding.hpp"

#include "core/format/run_time_text.hpp"
#include "sources/raw_string.hpp"

#include <boost/locale/encoding_utf.hpp>

namespace clembed::generator {
namespace {

std::string from_utf16(std::string_view bytes, bool big_endian) {
    if (bytes.size() % 2 != 0)
        refuse({"it starts as UTF-16, but has an odd number of bytes"});
    std::u16string units;
    for (std::size_t at = 0; at < bytes.size(); at += 2)
        units += static_cast<char16_t>(static_cast<unsigned char>(bytes[at + (big_endian ? 0 : 1)]) << 8 |
                                       static_cast<unsigned char>(bytes[at + (big_endian ? 1 : 0)]));
    return boost::locale::conv::utf_to_utf<char>(units);
}

// Source starts with an ASCII character, so a zero among the first two bytes gives UTF-16 away.
std::string decode_text(std::string_view bytes) {
    if (bytes.size() >= 2 && (starts_with(bytes, "\xFF\xFE") || bytes[1] == '\0'))
        return from_utf16(bytes, false);
    if (bytes.size() >= 2 && (starts_with(bytes, "\xFE\xFF") || bytes[0] == '\0'))
        return from_utf16(bytes, true);
    return std::string(bytes);
}

} // namespace

std::string normalise_source(std::string_view bytes) {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    std::string text = with_lf_line_ends(decode_text(bytes));
    while (starts_with(text, byte_order_mark))
        text.erase(0, byte_order_mark.size());
    // Ctrl-Z and padding with zeros are how some tools end a file.
    while (!text.empty() && (text.back() == '\x1A' || text.back() == '\0'))
        text.pop_back();
    if (text.find('\0') != std::string::npos)
        refuse({"it holds a zero byte, so it is not text, or is UTF-32: save it as UTF-8"});
    return unwrap_raw_strings(text).value_or(text);
}

} // namespace clembed::generator
