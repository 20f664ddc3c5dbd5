#include "fixed_cases.hpp"

#include <algorithm>
#include <utility>

namespace differential {
namespace {

// A row of the table. Headers are found in the folder `a`.
class Row : public FixedCase {
public:
    /// In `text`, `K(e)` stands for a kernel that writes `e`.
    Row(std::string title, unsigned on, int value, std::string text)
        : FixedCase{std::move(title), on, value, {}} {
        const std::size_t start = text.find("K(");
        text.insert(std::min(text.find('\n', start), text.size()), "; }");
        text.replace(start, 1, "kernel void probe(global int* out) { *out = ");
        source.files[Case::main_file] = text + "\n";
        source.folders = {"a"};
        source.probes = {name};
        source.loads = {{{}, true}};
    }

    Row& file(const std::string& path, const std::string& text) {
        source.files[path] = text + "\n";
        return *this;
    }
    Row& link(const Link& link) {
        source.links.push_back(link);
        return *this;
    }
    Row& moved(const Link& link) {
        source.moved_links.push_back(link);
        return *this;
    }
    Row& folders(const Strings& folders) {
        source.folders = folders;
        return *this;
    }
    Row& built_with(const Strings& options) {
        source.settings.options = options;
        return *this;
    }
    Row& loaded_with(const std::string& options) {
        source.loads.push_back({{{}, {options}}});
        return *this;
    }
};

Row guards_at_each_include() {
    Row row("guards at each include", oclgrind, 22, "enum { N = 0\n#include <H21.h>\n};\nK(N)");
    for (int i = 0; i < 22; ++i) {
        const std::string own = "H" + std::to_string(i);
        std::string text = "#ifndef " + own + "\n#define " + own + "\n";
        for (int j = std::max(i - 3, 0); j < i; ++j)
            text += "#ifndef H" + std::to_string(j) + "\n#include \"H" + std::to_string(j) + ".h\"\n#endif\n";
        row.file("a/" + own + ".h", text + "+ 1\n#endif");
    }
    return row;
}

Row self_inclusion_for_six_types() {
    std::string text = "#if I == 0\n";
    for (int i = 1; i <= 6; ++i)
        text += "#undef I\n#define I " + std::to_string(i) + "\n#include \"a.h\"\n";
    return Row("a header that includes itself", oclgrind, 21,
               "#define I 0\nenum { N = 0\n#include <a.h>\n};\nK(N)")
        .file("a/a.h", text + "#else\n+ I\n#endif");
}

} // namespace

std::vector<FixedCase> fixed_cases() {
    const std::string twice = "enum { N = 0\n#include <a.h>\n#include <a.h>\n};\nK(N)";
    const std::string asks = "#if HAS(<a.h>)\n#define N 1\n#else\n#define N 0\n#endif\nK(N)";
    const std::string spelt = "#define S(x) #x\n#define T(x) S(x)\nK(sizeof T(V))";
    return {
        Row("text that is not lexed as C", oclgrind, 2,
            "#warning from templates/*.in\n#ifndef N\n#define N 1\n#endif\nenum { V = N }; /* done */\nK(V)")
            .loaded_with("-DN=2"),
        Row("tokens of C++", intel, 5, "constexpr int n = 1'000; // don't glob src/*\nK(GAIN)\n/* end */")
            .built_with({"-cl-std=CLC++", "-DGAIN=1"})
            .loaded_with("-DGAIN=5"),
        Row("a definition against the driver's header", pocl | intel | rusticl, 314159, "K(M_PI_F * 100000)")
            .built_with({"-DM_PI_F=3.0f"}),
        Row("the search position of a header", oclgrind, 2, "#include <x.h>\nK(N)")
            .folders({"a", "a", "b"})
            .file("a/x.h", "#ifndef X\n#define X\n#include_next <x.h>\n#endif")
            .file("b/x.h", "#define N 2"),
        Row("__INCLUDE_LEVEL__", oclgrind, 1, "#include <a.h>\nK(N)")
            .file("a/a.h", "enum { N = __INCLUDE_LEVEL__ };"),
        Row("__has_include through a macro", oclgrind, 1, "#define HAS __has_include\n" + asks)
            .file("a/a.h", ""),
        Row("__has_include through a definition", oclgrind, 1, asks)
            .file("a/a.h", "")
            .built_with({"-DHAS=__has_include"}),
        Row("#line in a skipped branch", oclgrind, 4, "#if 0\n#line 500\n#endif\nK(__LINE__)"),
        Row("__LINE__ in an #elif below a skipped #include", oclgrind, 8,
            "#define HERE __LINE__\n#ifdef ABSENT\n#include <a.h>\n#elif __LINE__ != 4\n#elif \\\n HERE == "
            "6\n\n"
            "K(__LINE__)\n#else\n#error wrong line\n#endif")
            .file("a/a.h", "\n\n"),
        Row("a line that is continued before LF and CR", oclgrind, 4,
            "// a \\\n\r#error continued\nK(__LINE__)"),
        Row("_Pragma once", oclgrind, 1, twice).file("a/a.h", "_Pragma(\"once\")\n+ 1"),
        Row("_Pragma push_macro", oclgrind, 1,
            "#define H <a.h>\n_Pragma(\"push_macro(\\\"H\\\")\")\n#undef H\n#define H <b.h>\n"
            "_Pragma(\"pop_macro(\\\"H\\\")\")\n#include H\nK(N)")
            .file("a/a.h", "#define N 1")
            .file("a/b.h", "#define N 2"),
        Row("bytes in literals", oclgrind, 177, "K((uchar)\"\xb0\xb1\xb2\"[1])"),
        Row("-I at run time", oclgrind, 1,
            "#if __has_include(\"user.h\")\n#define N 1\n#else\n#define N 0\n#endif\nK(N)")
            .file("../user/user.h", "")
            .loaded_with("-I ../user"),
        Row("a repeated option", pocl, 120, "K(__OPENCL_C_VERSION__)")
            .built_with({"-cl-std=CL1.2", "-cl-std=CL1.1"}),
        Row("two paths to one header", oclgrind, 2,
            "#ifdef PINNED\n#include <v1/o.h>\n#else\n#include <o.h>\n#endif\nK(N)")
            .file("a/v1/o.h", "#pragma once\n#define N 1")
            .file("a/v2/o.h", "#pragma once\n#define N 2")
            .link({"a/o.h", "v1/o.h"})
            .moved({"a/o.h", "v2/o.h"}),

        guards_at_each_include(),
        self_inclusion_for_six_types(),
        Row("a test of a built-in name", oclgrind, 1, "#include <a.h>\n#ifndef N\n#define N 1\n#endif\nK(N)")
            .file("a/a.h", "#ifndef M_PI_F\n#define M_PI_F 3.14f\n#define N 2\n#endif"),
        Row("#import", oclgrind, 1, "enum { N = 0\n#import <a.h>\n#import <a.h>\n};\nK(N)")
            .file("a/a.h", "+ 1"),
        Row("a no-break space after the #", oclgrind, 1, "#\xc2\xa0include <a.h>\nK(N)")
            .file("a/a.h", "#define N 1"),
        Row("a no-break space", oclgrind, 1, "\xc2\xa0#include <a.h>\nK(N)").file("a/a.h", "#define N 1"),
        Row("a system header", intel | rusticl, 4, "#include <a.h>\nK(careless(4))")
            .file("a/a.h", "#pragma GCC system_header\nint careless(int x) { x == 1; return x; }")
            .built_with({"-Werror"}),
        Row("hard links", oclgrind, 1, "enum { N = 0\n#include <a.h>\n#include <b.h>\n};\nK(N)")
            .file("a/a.h", "#pragma once\n+ 1")
            .link({"a/b.h", "a.h", true}),
        Row("-include", oclgrind | rusticl, 7, "K(N)")
            .file("a/a.h", "#define N 7")
            .built_with({"-include a.h"}),
        Row("a quoted path at build time", intel, 1, "K(1)")
            .file("../user/p q/a.cl", "")
            .built_with({"-g -s \"../user/p q/a.cl\""}),
        Row("a quoted path at run time", intel, 1, "K(1)")
            .file("../user/p q/a.cl", "")
            .loaded_with("-g -s \"../user/p q/a.cl\""),
        Row("an escaped space", oclgrind | intel, 4, spelt).loaded_with("-DV=a\\ b"),
    };
}

} // namespace differential
