#include "sources/encoding.hpp"

#include "core/text/plain_text.hpp"
#include "sources/raw_string.hpp"

#include <boost/locale/encoding_utf.hpp>

namespace clembed::generator {
namespace {

std::string from_utf16(std::string_view bytes) {
    const bool big_endian = starts_with(bytes, "\xFE");
    if (bytes.size() % 2 != 0)
        refuse({"it starts as UTF-16, but has an odd number of bytes"});
    std::u16string units;
    for (std::size_t at = 0; at < bytes.size(); at += 2)
        units += static_cast<char16_t>(static_cast<unsigned char>(bytes[at + (big_endian ? 0 : 1)]) << 8 |
                                       static_cast<unsigned char>(bytes[at + (big_endian ? 1 : 0)]));
    return boost::locale::conv::utf_to_utf<char>(units);
}

} // namespace

std::string decoded_text(std::string_view bytes) {
    return plain_text(is_utf16(bytes) ? from_utf16(bytes) : std::string(bytes));
}

std::string normalise_source(std::string_view bytes) {
    std::string text = decoded_text(bytes);
    // Some tools add a mark to a file that has one already, and some end a file with Ctrl-Z.
    while (without_byte_order_mark(text).size() != text.size())
        text = plain_text(text);
    text.erase(text.find_last_not_of(std::string_view("\x1A\0", 2)) + 1);
    if (text.find('\0') != std::string::npos)
        refuse({"it holds a zero byte, so it is not text, or is UTF-32, or UTF-16 without a byte-order mark: "
                "save it as UTF-8"});
    return unwrap_raw_strings(text).value_or(text);
}

} // namespace clembed::generator
