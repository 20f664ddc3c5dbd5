#include "backends/clang/built_in_header.hpp"

#include <boost/test/unit_test.hpp>

namespace clembed::generator {

BOOST_AUTO_TEST_SUITE(built_in_header)

constexpr const char* header = "#if A\n"
                               "float __ovld __cnfn sign(float);\n"
                               "#endif\n"
                               "float2 __ovld __cnfn sign (float2);\n"
                               "int4 __ovld __cnfn convert_int4(float4);\n"
                               "void __ovld two_lines(int,\n"
                               "    int);\n";

std::string part(const char* text, const char* options = "") {
    const std::string all = BuiltInHeader(header).part_for({text, options});
    return all.substr(all.find("#if A"));
}

BOOST_AUTO_TEST_CASE(a_unit_gets_every_overload_of_the_names_it_has) {
    BOOST_TEST(part("// sign\n") == "#if A\n\n#endif\n\n\nvoid __ovld two_lines(int,\n    int);\n");
    BOOST_TEST(part("sign(x)") == replace_all(header, "int4 __ovld __cnfn convert_int4(float4);", ""));
}

BOOST_AUTO_TEST_CASE(a_name_counts_however_it_is_spelled) {
    BOOST_TEST(part("si\\\ngn(convert_int4(x))") == header);
    BOOST_TEST(part("#define TO(T) convert_##T\nTO(int4)(F(x))", "-DF=sign") == header);
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace clembed::generator
