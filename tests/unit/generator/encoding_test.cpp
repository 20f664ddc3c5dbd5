#include "checkout.hpp"

#include "sources/encoding.hpp"

namespace clembed::test {
namespace {

std::string utf16(std::u16string_view text, bool big_endian) {
    std::string bytes;
    for (const char16_t unit : text)
        for (const int shift : {big_endian ? 8 : 0, big_endian ? 0 : 8})
            bytes += static_cast<char>(unit >> shift);
    return bytes;
}

} // namespace

BOOST_AUTO_TEST_SUITE(encodings)

BOOST_AUTO_TEST_CASE(every_way_to_save_a_file_gives_one_text) {
    const std::string clean = u8"// \u00e9\nx\n";
    for (const std::string& bytes :
         {clean, "\xEF\xBB\xBF" + clean, replace_all(clean, "\n", "\r\n"), replace_all(clean, "\n", "\r"),
          clean + "\x1A", clean + std::string(4, '\0')})
        BOOST_CHECK_EQUAL(normalise_source(bytes), clean);
    BOOST_CHECK_EQUAL(normalise_source(""), "");
    BOOST_CHECK_EQUAL(normalise_source("x"), "x");
}

BOOST_AUTO_TEST_CASE(utf16_is_read_in_either_order_and_refused_without_its_mark) {
    for (const bool big_endian : {false, true}) {
        const std::u16string text = u"// \u20ac\U0001F600\r\n";
        BOOST_CHECK_EQUAL(normalise_source(utf16(u"\ufeff" + text, big_endian)), u8"// \u20ac\U0001F600\n");
        BOOST_TEST(mentions(error_of([&] { normalise_source(utf16(text, big_endian)); }),
                            "UTF-16 without a byte-order mark: save it as UTF-8"));
    }
}

BOOST_AUTO_TEST_CASE(bytes_outside_utf8_pass_through) {
    for (const char* text : {"\"\xB0\xB1\xB2\"", "// \xC0\xAF \xED\xA0\xA0 \xC3\xA9\xE9\xE2\xA2"})
        BOOST_CHECK_EQUAL(normalise_source(text), text);
}

BOOST_AUTO_TEST_CASE(what_is_not_text_is_refused) {
    BOOST_TEST(mentions(error_of([] { normalise_source({"ELF\0\1", 5}); }), "zero byte"));
    BOOST_TEST(mentions(error_of([] { normalise_source({"\xFF\xFE\0\0x\0\0\0", 8}); }), "zero byte"));
    BOOST_TEST(mentions(error_of([] { normalise_source("\xFF\xFEx"); }), "odd number"));
}

BOOST_AUTO_TEST_CASE(raw_strings_are_unwrapped_and_keep_their_lines) {
    BOOST_CHECK_EQUAL(normalise_source("// R\"(\n/*\n*/ R\"(\na\n)\"\n\n// end"), "\n\n\na\n\n\n");
    BOOST_CHECK_EQUAL(normalise_source("R\"cl(f(\")\"))cl\"\r\nR\"(b)\";"), "f(\")\")\nb");
}

BOOST_AUTO_TEST_CASE(a_file_that_is_more_than_raw_strings_stays) {
    for (const char* text : {"x R\"(a)\"", "R\"(a)\" x", "R\"(a", "R\"x(a)\"", "/* R\"(a)\"", "R\""})
        BOOST_CHECK_EQUAL(normalise_source(text), text);
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace clembed::test
