// What everyday kernels do.
#include "draft.hpp"

namespace differential {
namespace {

std::string setting_with_default(Draft& draft) {
    if (draft.one_in(2))
        draft.define(draft.pick({"SIZE@=4", "SIZE@", "SIZE@=(2+3)", "SIZE@=-7"}));
    draft.load_defining(draft.pick({"SIZE@=4", "SIZE@=8", "SIZE@"}));
    return "#ifndef SIZE@\n#define SIZE@ 16\n#endif\n" + draft.probe("SIZE@");
}

std::string setting_behind_another(Draft& draft) {
    draft.define("OUTER@(x)=((x)*INNER@)");
    draft.define("INNER@=3");
    draft.load_defining(draft.pick({"INNER@=5", "OUTER@(x)=x"}));
    return draft.probe("OUTER@(7)");
}

std::string pasted_name(Draft& draft) {
    draft.define("TILE@_4=1");
    draft.load_defining("TILE@_4=2");
    return "#define GLUE@(a, b) a##b\n" + draft.probe(draft.pick({"GLUE@(TILE@_, 4)", "GLUE@(TI, LE@_4)"}));
}

std::string value_with_spaces(Draft& draft) {
    draft.define("SUM@=1 + 2");
    draft.load_with({{}, {"-DSUM@=\"3 + 4\""}});
    return draft.probe("SUM@ * 10");
}

std::string undefinition(Draft& draft) {
    draft.define("FAST@");
    draft.load_with({{}, {"-UFAST@"}});
    return draft.probe("\n#ifdef FAST@\n1\n#else\n2\n#endif\n");
}

std::string option_with_macro(Draft& draft) {
    const std::string option =
        draft.pick({"-cl-fast-relaxed-math", "-cl-mad-enable", "-cl-finite-math-only"});
    if (draft.one_in(2))
        draft.option(option);
    draft.load_with({{}, {option}});
    return draft.probe("\n#ifdef __FAST_RELAXED_MATH__\n1 +\n#endif\n2");
}

std::string computed_include(Draft& draft) {
    draft.file("headers/kinds@/one.h", "#define KIND@ 1\n");
    draft.file("headers/kinds@/two.h", "#define KIND@ 2\n");
    std::string text = "#define TEXT@(x) #x\n#define NAME@(x) TEXT@(x)\n";
    if (draft.one_in(2)) {
        draft.define("CHOICE@=one");
        draft.load_defining("CHOICE@=two", {"CHOICE@"});
    } else {
        draft.load_defining("SECOND@");
        text += "#ifdef SECOND@\n#define CHOICE@ two\n#else\n#define CHOICE@ one\n#endif\n";
    }
    return text + "#include NAME@(kinds@/CHOICE@.h)\n" + draft.probe("KIND@");
}

std::string optional_header(Draft& draft) {
    if (draft.one_in(2))
        draft.file("headers/extra@.h", "#define EXTRA@ 5\n");
    return "#if __has_include(<extra@.h>)\n#include <extra@.h>\n#else\n#define EXTRA@ 6\n#endif\n" +
           draft.probe("EXTRA@");
}

std::string list_header(Draft& draft) {
    draft.file("headers/list@.def", "ITEM@(1) ITEM@(2)\nITEM@(__LINE__)\n#undef ITEM@\n");
    return draft.probe("0\n#define ITEM@(x) +x\n#include \"list@.def\"\n"
                       "#define ITEM@(x) +10 * x\n#include \"list@.def\"\n");
}

std::string guarded_cycle(Draft& draft) {
    const bool once = draft.one_in(2);
    const auto header = [&](const std::string& own, const std::string& other, const std::string& term) {
        const std::string body = "#include \"" + other + "@.h\"\n" + term + "\n";
        draft.file("headers/" + own + "@.h",
                   once ? "#pragma once\n" + body
                        : "#ifndef " + own + "@\n#define " + own + "@\n" + body + "#endif\n");
    };
    header("ping", "pong", "* 2 + 1");
    header("pong", "ping", "* 3 + 2");
    draft.load_defining("REVERSED@");
    return draft.probe(
        "5\n#ifdef REVERSED@\n#include <pong@.h>\n#endif\n#include <ping@.h>\n#include <pong@.h>\n");
}

std::string shadowed_header(Draft& draft) {
    draft.file("near@/same@.h", "+ 1\n");
    draft.file("far@/same@.h", "+ 20\n");
    draft.file("far@/outer@.h", draft.pick({"#include \"same@.h\"\n", "#include <same@.h>\n"}));
    draft.folder("near@");
    if (draft.one_in(2))
        draft.folder("far@");
    else
        draft.option(draft.pick({"-Ifar@", "-I far@"}));
    return draft.probe("0\n#include <outer@.h>\n#include \"same@.h\"\n");
}

std::string position(Draft& draft) {
    return draft.probe(draft.pick({"__LINE__", "\\\n__LINE__", "/*\n*/ __LINE__", "__COUNTER__"}));
}

std::string split_tokens(Draft& draft) {
    draft.file("headers/split@.h", "#define PIECE@ 3\n");
    draft.define("WHOLE@=1");
    draft.load_defining("WHOLE@=2");
    const std::string include = draft.pick({"#inc\\\nlude <split@.h>\n", "%:include <split@.h>\n",
                                            "/* a */ # /* b\n */ include <split@.h>\n",
                                            "// \\\n#include <absent.h>\n#include \\\n\"split@.h\"\n"});
    return include + draft.probe("PIECE@ + WHO\\\nLE@");
}

std::string error_in_a_branch(Draft& draft) {
    draft.result.broken = draft.one_in(6);
    if (draft.result.broken)
        draft.define("WRONG@");
    draft.load_defining("WRONG@");
    const std::string error =
        draft.pick({"#error wrong\n", "#include \"absent.h\"\n", "int wrong(void) { return undeclared; }\n"});
    return "#ifdef WRONG@\n" + error + "#endif\n" + draft.probe("1");
}

std::string class_template(Draft& draft) {
    draft.define("DEPTH@=3");
    draft.load_defining("DEPTH@=4");
    return "namespace n@ {\ntemplate <int N> struct Twice { static constexpr int value = 2 * N; };\n}\n" +
           draft.probe("n@::Twice<::n@::Twice<DEPTH@>::value>::value");
}

} // namespace

std::vector<Construct> ordinary_constructs() {
    return {{"setting with a default", setting_with_default},
            {"setting behind another", setting_behind_another},
            {"pasted name", pasted_name},
            {"value with spaces", value_with_spaces, Construct::none, any_driver & ~rusticl},
            {"undefinition", undefinition, Construct::none, oclgrind | clover},
            {"option with a macro", option_with_macro},
            {"computed include", computed_include},
            {"optional header", optional_header},
            {"list header", list_header},
            {"guarded cycle", guarded_cycle},
            {"shadowed header", shadowed_header},
            {"position", position},
            {"split tokens", split_tokens},
            {"error in a branch", error_in_a_branch},
            {"class template", class_template, Construct::only_cpp}};
}

} // namespace differential
