// A list of numbers costs a compiler hundreds of bytes of memory for each byte, and MSVC limits the length of
// a string literal, even a concatenated one. So the bytes become a struct of arrays, each initialised by one
// literal. Each array ends at a zero byte of the data, which the literal's terminator supplies, so the struct
// holds exactly the data. A stretch without a zero is a list of numbers.
#include "emit/byte_literal.hpp"

#include "system/fill.hpp"

namespace clembed::generator {
namespace {

constexpr std::size_t max_row = 4000;

void append_string_literal(std::string& out, std::string_view row) {
    out += '"';
    for (std::size_t i = 0; i < row.size(); ++i) {
        const auto byte = static_cast<unsigned char>(row[i]);
        if (byte >= ' ' && byte <= '~') {
            // A question mark could start a trigraph.
            if (byte == '"' || byte == '\\' || byte == '?')
                out += '\\';
            out += row[i];
            continue;
        }
        const bool digit_follows = i + 1 < row.size() && is_digit(row[i + 1]);
        out += '\\';
        for (const int shift : {6, 3, 0})
            if (digit_follows || shift == 0 || (byte >> shift) != 0)
                out += static_cast<char>('0' + ((byte >> shift) & 7));
    }
    out += '"';
}

void append_number_list(std::string& out, std::string_view row) {
    out += '{';
    for (const char byte : row)
        out.append(decimal(static_cast<unsigned char>(byte))).append(",");
    out += '}';
}

} // namespace

std::string define_bytes(std::string_view name, std::string_view bytes) {
    const std::string size = decimal(bytes.size());
    std::string members;
    std::string values;
    for (std::int64_t index = 0; !bytes.empty(); ++index) {
        std::string_view row = bytes.substr(0, max_row);
        if (const std::size_t zero = row.rfind('\0'); zero != row.npos) {
            row = row.substr(0, zero + 1);
            append_string_literal(values, row.substr(0, zero));
        } else {
            append_number_list(values, row);
        }
        values += ",\n";
        members += cat({"    unsigned char r", decimal(index), "[", decimal(row.size()), "];\n"});
        bytes.remove_prefix(row.size());
    }
    return fill(R"(static const struct {{
{members}}} {name} = {{
{values}}};
static_assert(sizeof {name} == {size}, "the rows must be contiguous");
)",
                {{"members", members}, {"name", name}, {"values", values}, {"size", size}});
}

} // namespace clembed::generator
