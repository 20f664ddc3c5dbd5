// Tokens, lines and options that a second lexer is likely to read differently from the driver.
#include "draft.hpp"

#include <utility>

namespace differential {
namespace {

// Lines that vanish if the text before them is wrongly taken to open a comment or a literal.
std::string easily_hidden(Draft& draft) {
    const std::string use = "#ifndef GAIN@\n#define GAIN@ 1\n#endif\n" + draft.probe("GAIN@");
    draft.load_defining("GAIN@=5");
    const std::string end = draft.pick({"/* end */\n", "/* end */\n", "// \" ' )\" */\n", ""});
    if (draft.one_in(2))
        return use + end;
    draft.file("headers/hidden@.h", use);
    return "#include <hidden@.h>\n" + end;
}

std::string text_that_is_not_c(Draft& draft) {
    draft.file("headers/odd@/*.h", "\n");
    const std::string text = draft.pick({
        "#warning from templates/*.in\n",
        "#warning it's in src/* \n",
        "#warning \"open /*\n",
        "#ifdef FLT_MAX\n#warning from templates/*.in\n#endif\n",
        "#if 0\n#warning skipped, so /* opens a comment\n#endif\n*/\n#endif\n",
        "#if 0\n#error skipped, so /* opens a comment\n#else\n#include <absent.h> */\n#endif\n",
        "#pragma mark src/*\n",
        "#include <odd@/*.h>\n",
        "#include <odd@//*.h>\n",
        "#if __has_include(<absent/*.h>)\n#endif\n",
        "#if 0\ndon't glob src/*\n#endif\n",
        "#if 0\n5\" of src/*\n#endif\n",
        "#define UNUSED@ don't glob src/*\n",
        "enum { QUOTE@ = '\"' }; // \" /*\n",
        "enum { TEXT@ = sizeof \"\\\"/*\" };\n",
    });
    return text + easily_hidden(draft);
}

// Text that is several tokens in C, but would start a raw string or a digit separator in C++.
std::string tokens_of_c(Draft& draft) {
    const std::string text = draft.pick({
        "#define R\nenum { TEXT@ = sizeof R\"(\" };\n#undef R\n",
        "#define DROP@(x)\nDROP@(1'/*')\n",
        "// a trigraph continues this ?\?/\n/*\n",
        "?\?=define TRIGRAPH@ \"?\?/\"/*\"\n",
    });
    return text + easily_hidden(draft);
}

std::string tokens_of_cpp(Draft& draft) {
    const std::string text = draft.pick({
        "constexpr int n@ = 1'000; // don't glob src/*\n",
        "constexpr int n@ = 0xF'F + sizeof \"'/*\";\n",
        "#if 1'0 > 5 and not 0 // it's src/*\n#endif\n",
        "constexpr int n@ = 1'0; /* it's\n#include <absent.h>\n*/\n",
        "constexpr int n@ = sizeof R\"(\" /*)\";\n",
        "constexpr int n@ = sizeof R\"x()\" /*)x\";\n",
        "constexpr int n@ = sizeof u8R\"(\\)\"; // \" /*\n",
        "constexpr int n@ = sizeof R\"(\n#include <absent.h>\n)\";\n",
        "constexpr int n@ = sizeof R\"(\n#if 0\n#pragma once\n/*)\";\n",
        "constexpr int n@ = sizeof R\"(a)\\\n\" /*)\";\n",
    });
    const std::string size = text.find("n@ =") == std::string::npos ? "" : draft.probe("n@");
    return text + size + easily_hidden(draft);
}

std::string definition_of_a_built_in(Draft& draft) {
    const std::string name = draft.pick({"M_E_F", "M_LN2_F", "FLT_DIG", "SHRT_MAX", "CL_VERSION_1_0"});
    const std::string definition = name + "=3";
    if (draft.one_in(2))
        draft.define(definition);
    else
        draft.load_defining(definition);
    return draft.probe("(int)(" + name + " * 100)");
}

std::string line_directive(Draft& draft) {
    draft.file("headers/between@.h", draft.pick({"\n", "#line 70\n"}));
    const std::string line = draft.pick({"#line 500\n", "#line 500 \"other.cl\"\n", "# 500 \"other.cl\"\n",
                                         "#line \\\n500\n", "#define START@ 500\n#line START@\n"});
    if (line.find("START@") != std::string::npos)
        draft.may_refuse("#line");
    const std::string condition = draft.pick({"", "#if 0\n", "#if 1\n", "#ifdef RENUMBER@\n"});
    if (condition.find('@') != std::string::npos)
        draft.load_defining("RENUMBER@");
    const std::string include = draft.pick({"", "#include <between@.h>\n"});
    return condition + line + (condition.empty() ? "" : "#endif\n") + include + draft.probe("__LINE__");
}

std::string bytes_in_literals(Draft& draft) {
    const std::string literal =
        draft.pick({"\"\xb0\xb1\xb2\"", "\"\xc3\xa9\xc3\xa8\"", "\"\xc3\xa9\xff\"", "\"a\t\x7f\""});
    const std::string remark = draft.pick({"", "// 20 \xb0\n", "/* \xe2\x82\xac */\n"});
    return remark + draft.probe("(sizeof " + literal + " << 8) + (" + literal + "[1] & 255)");
}

std::string repeated_option(Draft& draft) {
    Strings options{"-cl-std=CL1.2", "-cl-std=CL1.1"};
    if (draft.one_in(2))
        std::swap(options[0], options[1]);
    if (draft.one_in(3))
        options.push_back(options[0]);
    if (draft.one_in(2))
        draft.load_with({{}, options});
    else
        draft.option(joined(options, " "));
    return draft.probe("__OPENCL_C_VERSION__");
}

std::string quotes_in_options(Draft& draft) {
    if (draft.driver == intel && draft.one_in(2)) {
        draft.file("../user/p q/a.cl", "\n");
        draft.load_with({{}, {"-g -s \"../user/p q/a.cl\""}});
    }
    draft.load_with({{}, {draft.pick({"-DWORDS@=a\\ b", "-DWORDS@=\"a b\"", "-D \"WORDS@=a b\""})}});
    return "#define QUOTE@(x) #x\n#define SPELL@(x) QUOTE@(x)\n" + draft.probe("sizeof SPELL@(WORDS@)");
}

} // namespace

std::vector<Construct> tricky_text() {
    using C = Construct;
    return {{"text that is not C", text_that_is_not_c, C::warns},
            {"tokens of C", tokens_of_c, C::warns | C::only_c},
            {"tokens of C++", tokens_of_cpp, C::only_cpp},
            {"definition of a built-in", definition_of_a_built_in, C::warns | C::rare},
            {"#line", line_directive, C::warns},
            {"bytes in literals", bytes_in_literals, C::warns},
            {"repeated option", repeated_option, C::only_c | C::rare, any_driver & ~clover},
            {"quotes in options", quotes_in_options, C::none, oclgrind | intel | clover}};
}

} // namespace differential
