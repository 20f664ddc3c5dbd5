#include "unit/project.hpp"

#include "core/select/effective_settings.hpp"
#include "core/text/source_words.hpp"

namespace clembed::test {
namespace {

std::string spelt(const Settings& settings) {
    return join(to_arguments(settings), "|");
}

Vocabulary words_of(std::string_view text) {
    Vocabulary words;
    words.add(vocabulary_of_source(text));
    return words;
}

std::string difference(std::string_view built, std::string_view wanted, std::string_view text = "") {
    const Mismatch mismatch =
        settings_mismatch(settings_of(built), settings_of(wanted), [&] { return words_of(text); });
    return mismatch ? describe(*mismatch) : "";
}

} // namespace

BOOST_AUTO_TEST_SUITE(settings)

BOOST_AUTO_TEST_CASE(definitions_are_read_as_a_compiler_reads_them) {
    BOOST_CHECK_EQUAL(spelt(settings_of("-DN -D E= -DF(a,b)=a=b -U X")), "-DE=|-DF(a,b)=a=b|-DN=1|-UX");
    BOOST_CHECK_EQUAL(to_string(parse_definition(" -DF(a, b)= {a, \"#\"} ")), "F(a,b)={a, \"#\"}");
    for (const char* text :
         {"", "=1", "1A", "A B", "!A", "F(x=1", "F(x)y=1", "F(/*)=1", "A=1\n2", "A=/*", "A=\\"})
        BOOST_TEST(mentions(error_of([&] { parse_definition(text); }), "is not a definition"));
}

BOOST_AUTO_TEST_CASE(command_lines_are_split_as_in_a_shell) {
    BOOST_CHECK_EQUAL(join(split_arguments(R"( a  "b c"d -DS=\"x\" C:\e)"), "|"), R"(a|b cd|-DS="x"|C:\e)");
    BOOST_CHECK_EQUAL(join(parse_options(R"(-Ia -w -I "b c")").folders, "|"), "a|b c");
    BOOST_TEST(mentions(error_of([] { settings_of("\"-w"); }), "a quote is not closed"));
    BOOST_TEST(mentions(error_of([] { settings_of("-w -D"); }), "-D lacks its argument"));
    BOOST_TEST(mentions(error_of([] { settings_of("N=4"); }), "is not a build option"));
}

BOOST_AUTO_TEST_CASE(a_later_setting_replaces_an_earlier_one) {
    BOOST_CHECK_EQUAL(spelt(settings_of("-DN=1 -O1 -fno-x -w -DN=2 -cl-std=CL3.0 -O3 -fx -w")),
                      "-DN=2|-cl-std=CL3.0|-O3|-fx|-w");
    BOOST_CHECK_EQUAL(spelt(settings_of("-cl-ext=-all -cl-ext=+a -Xclang -a -Xclang -a -x clc++")),
                      "-cl-ext=-all|-cl-ext=+a|-Xclang -a|-Xclang -a|-x clc++");
}

BOOST_AUTO_TEST_CASE(two_values_in_one_list_are_the_drivers_to_choose_from) {
    Settings settings = settings_of("-cl-std=CL1.2 -cl-std=CL1.1");
    BOOST_CHECK_EQUAL(compile_options(settings), "-cl-std=CL1.2 -cl-std=CL1.1");
    BOOST_TEST(mentions(difference("-cl-std=CL1.2 -cl-std=CL1.1", "-cl-std=CL1.1 -cl-std=CL1.2"),
                        "without the option"));
    settings.apply(settings_of("-cl-std=CL3.0"));
    BOOST_CHECK_EQUAL(compile_options(settings), "-cl-std=CL3.0");
}

BOOST_AUTO_TEST_CASE(a_space_in_a_value_reaches_the_driver) {
    const Settings settings = settings_of(R"(-s "p q/a.cl" -x="a b" -DV=a\ b -IC:\k\ -w)");
    BOOST_CHECK_EQUAL(spelt(settings), R"(-DV=a b|-s "p q/a.cl"|-x="a b"|-w)");
    BOOST_CHECK_EQUAL(join(settings.folders, "|"), R"(C:\k\)");
    Settings recorded;
    recorded.add_arguments(to_arguments(settings));
    BOOST_CHECK_EQUAL(spelt(recorded), spelt(settings));
}

BOOST_AUTO_TEST_CASE(a_loads_folders_count_only_where_a_header_was_asked_for_in_vain) {
    Unit unit;
    unit.embedded_options = {"-include a.h"};
    const Settings load = settings_of("-include a.h -I \"my headers\"");
    BOOST_CHECK_EQUAL(compile_options(effective_settings(unit, {}, load)), "");
    unit.misses_a_header = true;
    const std::string options = compile_options(effective_settings(unit, {}, load));
    BOOST_CHECK_EQUAL(options, "-I \"my headers\"");
    BOOST_TEST(names_a_header(options));
}

BOOST_AUTO_TEST_CASE(what_only_the_flattener_can_answer_cannot_come_with_a_load) {
    for (const char* options : {"-DA=__has_include", "-DA=__INCLUDE_LEVEL__", R"(-DA=_Pragma(\"once\"))"}) {
        Unit unit;
        const auto error = [&] {
            return error_of([&] { effective_settings(unit, {}, settings_of(options)); });
        };
        BOOST_TEST(mentions(error(), "Move it to DEFINITIONS"));
        unit.settings = settings_of(options);
        BOOST_CHECK_EQUAL(error(), "");
    }
}

BOOST_AUTO_TEST_CASE(a_driver_gets_no_folders_and_only_its_own_macros) {
    const std::string options =
        compile_options(settings_of("-Ia -DN -Dcl_x -cl-std=CL3.0 -cl-denorms-are-zero"));
    BOOST_CHECK_EQUAL(options, "-cl-std=CL3.0 -cl-denorms-are-zero -Dcl_x=1");
    BOOST_CHECK_EQUAL(link_options(options), "-cl-denorms-are-zero");
}

BOOST_AUTO_TEST_CASE(for_clauses_come_between_the_build_and_the_run) {
    Unit unit;
    unit.settings = settings_of("-DA=1 -DB=1 -DC=1");
    unit.device_settings = {{"gpu", settings_of("-DB=2 -DC=2 -w")}, {"cpu", settings_of("-DA=9")}};
    Identity device;
    device.type = "gpu";
    BOOST_CHECK_EQUAL(spelt(effective_settings(unit, device, settings_of("-DC=3"))), "-DA=1|-DB=2|-DC=3|-w");
}

BOOST_AUTO_TEST_CASE(a_macro_that_chose_an_include_cannot_change) {
    Unit unit;
    unit.settings = settings_of("-DPATH=a");
    unit.include_macros = {"PATH", "h"};
    const auto with = [&](const char* options) {
        return error_of([&] { effective_settings(unit, {}, settings_of(options)); });
    };
    BOOST_CHECK_EQUAL(with("-DPATH=a -Uh -DOTHER"), "");
    BOOST_TEST(mentions(with("-DPATH=b"), "(PATH=a), so it cannot become PATH=b"));
    BOOST_TEST(mentions(with("-Dh"), "the macro h chose"));
}

BOOST_AUTO_TEST_CASE(what_cannot_change_a_program_makes_no_difference) {
    BOOST_CHECK_EQUAL(difference("-DA -DB -cl-mad-enable -cl-opt-disable",
                                 "-w -cl-opt-disable -I/anywhere -DB=1 -cl-mad-enable -DA", "A B"),
                      "");
    BOOST_CHECK_EQUAL(difference("-DOLD=N", "-DAMD -DN", "AMD_X /* AMD */ \"AMD\" 'N'"), "");
    const Settings same = settings_of("-DA");
    const auto refuse = []() -> std::optional<Vocabulary> { throw std::logic_error("the text was read"); };
    BOOST_TEST(!settings_mismatch(same, same, refuse));
}

BOOST_AUTO_TEST_CASE(a_difference_is_named) {
    BOOST_CHECK_EQUAL(difference("-DN=4", "-DN=8", "N"), "it was built with N=4, and this load has N=8");
    BOOST_CHECK_EQUAL(difference("", "-UN", "N"), "it was built with no N, and this load has -UN");
    BOOST_CHECK_EQUAL(difference("", "-cl-mad-enable"), "it was built without the option -cl-mad-enable");
    BOOST_CHECK_EQUAL(difference("-cl-mad-enable", ""), "it was built with the option -cl-mad-enable");
    BOOST_TEST(mentions(difference("-ffast-math -fno-finite-math-only", "-fno-finite-math-only -ffast-math"),
                        "-ffast"));
}

BOOST_AUTO_TEST_CASE(a_macro_can_be_named_indirectly) {
    BOOST_TEST(mentions(difference("-DA=B -DB=C", "-DA=B -DB=C -DC", "A"), "C=1"));
    BOOST_TEST(mentions(difference("-Dsin=N", "-Dsin=N -DN"), "N=1"));
    BOOST_TEST(mentions(difference("-include x.h", "-include x.h -DN"), "N=1"));
    for (const char* name :
         {"cl_khr_fp64", "__FAST_RELAXED_MATH__", "float4", "M_PI_F", "get_local_id", "max"})
        BOOST_TEST(mentions(difference("", cat({"-D", name})), name));
}

BOOST_AUTO_TEST_CASE(the_vocabulary_errs_towards_naming) {
    for (const char* text : {"TILE_4", "TI\\\nLE_4", "a ## b TILE_ 4", "a %:%: b TI LE_",
                             "_Pragma(\"unroll TILE_4\")", "x\xC2\xA0TILE_4", "1'000 * TILE_4", "a$TILE_4"})
        BOOST_CHECK_MESSAGE(words_of(text).can_name("TILE_4"), text);
    for (const char* text : {"TILE_44", "TILE_ 4", "a ## b TILE 4", "// TILE_4", "printf(\"TILE_4 ##\")"})
        BOOST_CHECK_MESSAGE(!words_of(text).can_name("TILE_4"), text);
    BOOST_TEST(words_of("\\u00e9").can_name("\xC3\xA9"));
}

BOOST_AUTO_TEST_CASE(build_options_keep_their_text_and_tell_the_language) {
    const BuildOptions several(" -cl-std=CL1.2\t-cl-std=CL3.0 -DS=\"a b\" -cl-std=CL1.2");
    BOOST_CHECK_EQUAL(several.text(), " -cl-std=CL1.2\t-cl-std=CL3.0 -DS=\"a b\" -cl-std=CL1.2");
    BOOST_CHECK_EQUAL(several.arguments().at(2), "-DS=a b");
    BOOST_TEST((several.versions().size() == 2 && several.versions().front().number == 300));
    for (const char* text : {"", "-w", "-cl-std=cl1.1", "-cl-std=CL3.0 -cl-std=CL1.2", "-DS=\"not closed"})
        BOOST_TEST(BuildOptions(text).is_opencl_c_1(), text);
    for (const char* text : {"-cl-std=CL2.0", "-cl-std=CL1.2 -cl-std=CL3.0", "-cl-std=CLC++1.0"})
        BOOST_TEST(!BuildOptions(text).is_opencl_c_1(), text);
    for (const char* text : {"-cl-std=CLC++", "-cl-std=CL1.2 -cl-std=clc++2021", "-x clc++", "-x clcpp"})
        BOOST_TEST((BuildOptions(text).language() == Language::cpp), text);
    for (const char* text : {"", "-cl-std=CL3.0", "-x clc++ -cl-std=CL2.0", "-DS=-cl-std=CLC++"})
        BOOST_TEST((BuildOptions(text).language() == Language::c), text);
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace clembed::test
