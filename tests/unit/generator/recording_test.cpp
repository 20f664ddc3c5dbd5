#include "checkout.hpp"

#include "core/format/option_string.hpp"
#include "core/format/recorded_builds.hpp"
#include "core/format/run_time_text.hpp"
#include "programs/recording.hpp"
#include "programs/text_programs.hpp"

namespace clembed::test {
namespace {

Identity recording_device(const char* name = "GPU") {
    Identity device;
    device.name = name;
    device.platform_name = "P";
    return device;
}

Recording recording_of(std::string_view bytes) {
    Recording recording;
    read_recording(bytes, "r", recording);
    return recording;
}

// Each use as `<program or text>(<settings>)<devices>`, and then a ! for each warning.
std::string recorded(std::string_view bytes) {
    const Recording recording = recording_of(bytes);
    Strings items;
    const auto add = [&](const std::string& subject, const RecordedUses& uses) {
        for (const auto& [key, use] : uses)
            items.push_back(cat({subject, "(", join(to_arguments(use.settings), "|"), ")",
                                 join({use.devices.begin(), use.devices.end()}, ",")}));
    };
    for (const auto& [program, uses] : recording.loads)
        add(program, uses);
    for (const auto& [name, text] : recording.texts)
        for (const auto& [order, build] : text.builds)
            items.push_back(cat({text.text, "(", build.units.front().spelling.options, ")",
                                 join(to_arguments(build.units.front().spelling.definitions), "|"),
                                 join({build.devices.begin(), build.devices.end()}, ",")}));
    return join(items, " ") + std::string(recording.warnings.size(), '!');
}

std::string built(std::string_view text, std::string_view options = "") {
    return text_entry(text) + build_entry({{{text, spelling_of(options, {})}}}, recording_device());
}

std::string load_entry(std::string_view program, const Identity& device, const Settings& settings) {
    return settings_entry("load", program, device, settings);
}

Digest key(std::string_view text, std::string_view options = "") {
    return key_of({text, spelling_of(options, {})}).key;
}

} // namespace

BOOST_AUTO_TEST_SUITE(recordings)

BOOST_AUTO_TEST_CASE(a_load_comes_back_as_it_was_written) {
    Settings settings = settings_of("-UB -cl-mad-enable");
    settings.define(parse_definition("A=\"\t\\t\""));
    BOOST_CHECK_EQUAL(recorded(load_entry("k::a", recording_device("a\tb"), settings)),
                      "k::a(-DA=\"\t\\t\"|-UB|-cl-mad-enable)a\tb (P)");
}

BOOST_AUTO_TEST_CASE(any_text_comes_back_even_after_an_editor_trims_lines_or_changes_their_ends) {
    for (const std::string text : {"", "\n", "a", "a \n\t\n|\nb|", "end\nclembed-record-2\ttext\t0\n",
                                   "\xB0\\\n", "\357\273\277a\r\n\\r \r|\n\r\t\r"}) {
        const std::string bytes = built(text);
        BOOST_TEST((!contains(bytes, " \n") && !contains(bytes, "\t\n")));
        BOOST_CHECK_EQUAL(recorded(bytes), text + "()GPU (P)");
        BOOST_CHECK_EQUAL(recorded(replace_all(bytes, "\n", "  \n")), text + "()GPU (P)");
        BOOST_CHECK_EQUAL(recorded("\xEF\xBB\xBF" + replace_all(bytes, "\n", "\r\n")), text + "()GPU (P)");
    }
}

BOOST_AUTO_TEST_CASE(a_recording_is_a_set_and_takes_lines_of_version_1) {
    const std::string four = load_entry("a", recording_device(), settings_of("-DN=4"));
    const std::string eight = "clembed-record-1\ta\t-DN=8\n";
    const std::string elsewhere = load_entry("a", recording_device("CPU"), settings_of("-DN=4"));
    BOOST_CHECK_EQUAL(recorded(eight + four + "\n" + eight + elsewhere), "a(-DN=4)CPU (P),GPU (P) a(-DN=8)");
}

BOOST_AUTO_TEST_CASE(an_entry_cut_at_any_byte_costs_only_itself) {
    const std::string before = built("first");
    const std::string after = built("last", "-DN=12");
    const std::string whole = recorded(before + after);
    for (const std::string& entry : {text_entry("one\ntwo\n"), text_entry("one\r\ntwo"),
                                     build_entry({{{"first", spelling_of("-DN=12", {"M=1"})}}}, {}),
                                     load_entry("a", recording_device("end"), settings_of("-DN=12"))}) {
        for (std::size_t size = 1; size + 1 < entry.size(); ++size) {
            const std::string piece = entry.substr(0, size);
            BOOST_CHECK_EQUAL(recorded(before + after + piece), whole + "!");
            // The next writer ends a cut line before it appends its own.
            BOOST_CHECK_EQUAL(recorded(before + piece + (ends_with(piece, "\n") ? "" : "\n") + after),
                              whole + "!");
        }
    }
}

BOOST_AUTO_TEST_CASE(the_last_entry_needs_no_line_end) {
    BOOST_CHECK_EQUAL(recorded(trim(built("a", "-w"))), "a(-w)GPU (P)");
}

BOOST_AUTO_TEST_CASE(damage_is_named_with_its_line) {
    const auto error = [](const std::string& bytes) {
        return error_of([&] { recorded(built("ok") + bytes); });
    };
    BOOST_TEST(mentions(error("clembed-record-5\ta\n"), "r, line 5: it was not written through"));
    BOOST_TEST(mentions(error("<<<<<<< HEAD\n"), "r, line 5: "));
    BOOST_TEST(mentions(error("clembed-record-1\ta\t-D1\n"), "line 5: \"1\""));
    BOOST_TEST(mentions(error(replace_all(built("a\nb"), "|b", "|c")), "line 5: this text does not match"));
    BOOST_TEST(
        mentions(error(replace_all(built("a\ncall"), "|call", "call")), "line 7: the text that starts"));
    BOOST_TEST(mentions(error(build_entry({{{"absent", {}}}}, {})), "line 5: no text above"));
    BOOST_TEST(mentions(error(replace_all(built("a"), "\t", " ")), "tabs turned into spaces"));
}

BOOST_AUTO_TEST_CASE(a_text_has_one_program_for_each_setting_that_matters) {
    const Recording recording =
        recording_of(built("N", "-DN=1") + built("N", "-DN=1 -DUNUSED") + built("N", "-DN=2"));
    ContainerBuilder sources(Codec::none);
    const TextPrograms made = make_text_programs(recording, sources);
    BOOST_REQUIRE_EQUAL(made.programs.size(), 2U);
    const TextProgram& first = made.programs.front();
    BOOST_TEST((blob_key(first.info, 0) == text_key("N")));
    BOOST_CHECK_EQUAL(first.subject(), "the text at r:1 with -DN=1");
    BOOST_CHECK_EQUAL(first.with_recorded_places("recorded.cl:1:2: error: e"), "r:2:2: error: e\n");
}

BOOST_AUTO_TEST_CASE(a_text_that_may_read_a_file_or_the_clock_is_told_apart) {
    const auto word = [](std::string_view text, std::string_view options = "") {
        return word_that_reads_outside({plain_text(text)}, settings_of(options), false).value_or("");
    };
    BOOST_CHECK_EQUAL(word("#include <a.h>"), "include");
    BOOST_CHECK_EQUAL(word("#if __has_include(<a.h>)"), "__has_include");
    BOOST_CHECK_EQUAL(word("x = WHEN;", "-DWHEN=__TIME__"), "__TIME__");
    BOOST_CHECK_EQUAL(word("#define J(a, b) a##b\nJ(__DA, TE__)"), "__DATE__");
    BOOST_CHECK_EQUAL(word("// #include <a.h>\nint included;"), "");
    BOOST_CHECK_EQUAL(word("void f(int embed, int import);\n#define S(include) #include", "-DP=/usr/include"),
                      "");
    BOOST_CHECK_EQUAL(word("\xEF\xBB\xBF %: /* */ em\\\nbed <a>"), "embed");
    BOOST_CHECK_EQUAL(word("#inc\\\n\rlude <a.h>"), "include");
    BOOST_CHECK_EQUAL(word("// a\r#include <a.h>"), "include");
}

BOOST_AUTO_TEST_CASE(a_build_comes_back_as_the_application_wrote_it) {
    const WrittenBuild build{"N", spelling_of(" -D N='1'\t-DS=\\\"s\\\"  ", {"N=2", "V={1, 2}"})};
    BOOST_CHECK_EQUAL(recorded(text_entry("N") + build_entry({{build}}, recording_device())),
                      "N( -D N='1'\t-DS=\\\"s\\\"  )-DV={1, 2}GPU (P)");
}

BOOST_AUTO_TEST_CASE(a_build_that_means_what_a_recorded_one_does_adds_nothing) {
    const Identity device = recording_device();
    const auto adds = [&](const std::string& content, std::string_view text, std::string_view options) {
        RecordingIndex present;
        present.add(content);
        return !lacking_entries(present, {{{text, spelling_of(options, {})}}}, {device}).empty();
    };
    const auto version_2 = [&](std::string_view options) {
        return text_entry("N\n") +
               settings_entry("build", to_string(digest("N\n")), device, settings_of(options));
    };
    for (const std::string& content : {built("N\n", "-DM=2 -DN=1"), version_2("-DM=2 -DN=1")}) {
        BOOST_TEST(!adds(content, "N\r\n", "-D N  -DM=2"));
        BOOST_TEST(adds(content, "N\n", "-DM=2 -DN=\"1\""));
    }
    BOOST_TEST(!adds(built("N\n", "-UN"), "N\n", "-U N"));
    BOOST_TEST(adds(version_2("-UN"), "N\n", "-UN"));
}

BOOST_AUTO_TEST_CASE(folders_are_left_out_of_an_option_string) {
    const auto kept = [](std::string_view options) { return without_folders(options).value_or("unknown"); };
    BOOST_CHECK_EQUAL(kept("-I/a  -DN='1' -I b -I \"c d\" -w -IC:\\e\\ f"), "-DN='1' -w");
    BOOST_CHECK_EQUAL(kept("-DA=\"x -I y\" -DB=a-Ib"), "-DA=\"x -I y\" -DB=a-Ib");
    BOOST_CHECK_EQUAL(kept("-I C:\\a\\ -DN=1\t-I/b"), "-I.\\ -DN=1\t-I.");
    for (const char* options :
         {"-I \"a -DN=2\"", "-I/o'brien -DN=1", "-DA='x -Iy'", "\"-I/a b\"", "-Xclang -I/a"})
        BOOST_CHECK_EQUAL(kept(options), "unknown");
}

BOOST_AUTO_TEST_CASE(a_build_has_the_key_of_its_text_only_if_rewriting_cannot_change_it) {
    const Digest plain = text_key("a\nb\n");
    for (const char* text : {"a\r\nb\n", "a\rb\r",
                             "\xEF\xBB\xBF"
                             "a\nb\n"})
        BOOST_TEST((key(text) == plain));
    for (const char* options :
         {"-D N -DF(a,b)=a+b -DE= -I \"a b\" -cl-mad-enable -w", "-DN=1 -DN=2", "-DM_PI=3 -Dcl_x"})
        BOOST_TEST((key("a\nb\n", options) == plain), options);

    std::set<Digest> keys{plain, key("a\rb\n"), key("a\nb\r")};
    const Strings doubtful{"-DM_PI=M_PI_F", "-Dlength=1",          "-DINTTYPE=long", "-Ufoo",
                           "-DN='1'",       "-DN=\"1\"",           "-DN=1\t-w",      "-O1 -O3",
                           "-Xclang -DN",   "-DN=1 -DN=2 -Werror", "-UN -DN",        "-DN -UN"};
    for (const std::string& options : doubtful)
        keys.insert(key("a\nb\n", options));
    BOOST_CHECK_EQUAL(keys.size(), doubtful.size() + 3);
    BOOST_TEST((key("a", "-Ufoo -DN=1 -Dlength=1") == key("a", "-D length=1 -U foo -I/x")));
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace clembed::test
