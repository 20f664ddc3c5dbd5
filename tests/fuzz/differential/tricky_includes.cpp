// Ways to find, repeat and skip headers that are hard to keep in one flattened text.
#include "draft.hpp"

namespace differential {
namespace {

std::string search_position(Draft& draft) {
    const std::string next = draft.pick({"#include_next <x@.h>\n", "#include_next \"x@.h\"\n",
                                         "#if __has_include_next(<x@.h>)\n#include_next <x@.h>\n#endif\n"});
    const std::string body = "+ 1\n" + next;
    draft.file("a@/x@.h",
               draft.pick({body, "#pragma once\n" + body, "#ifndef X@\n#define X@\n" + body + "#endif\n"}));
    draft.file("a@/beside@.h", "#include \"x@.h\"\n");
    draft.file("b@/x@.h", "+ 20\n");
    draft.link("alias@", "a@");
    draft.link("c@/x@.h", "../a@/x@.h");
    draft.folder("a@");
    for (std::size_t more = draft.below(3); more > 0; --more)
        draft.folder(draft.pick({"a@", "./a@", "a@/", "b@/../a@", "alias@", "c@", "headers", "absent"}));
    draft.folder("b@");
    // Intel's compiler starts the search again in a header that was found beside its includer. The others go
    // on.
    const bool beside = draft.driver != intel && draft.one_in(3);
    return draft.probe(beside ? "0\n#include <beside@.h>\n" : "0\n#include <x@.h>\n");
}

std::string file_structure(Draft& draft) {
    if (draft.one_in(5)) {
        draft.file("headers/deep/name@.h", draft.probe("sizeof __FILE_NAME__"));
        return "#include <deep/name@.h>\n";
    }
    std::string use =
        draft.pick({"__INCLUDE_LEVEL__", "LEVEL@", "\n#if __INCLUDE_LEVEL__ > 0\n1 +\n#endif\n1"});
    std::string text = "#define LEVEL@ __INCLUDE_LEVEL__\n";
    if (draft.one_in(4)) {
        text = "#ifndef LEVEL@\n#define LEVEL@ 9\n#endif\n";
        use = "LEVEL@";
        draft.load_defining("LEVEL@=__INCLUDE_LEVEL__", {"__INCLUDE_LEVEL__"});
    }
    draft.file("headers/level@.h", draft.probe(use));
    return text + "#include <level@.h>\n" + draft.probe(use);
}

std::string has_include_through_a_macro(Draft& draft) {
    if (!draft.one_in(4))
        draft.file("headers/asked@.h", "\n");
    std::string text =
        draft.pick({"#define HAS@ __has_include\n", "#define HAS@(x) __has_include(x)\n",
                    "#define HAS@(x) __has_include(<asked@.h>)\n", "#define HAS@ __has_##include\n", ""});
    if (text.empty() && draft.one_in(2)) {
        draft.define("HAS@=__has_include");
    } else if (text.empty()) {
        text = "#ifndef HAS@\n#define HAS@(x) 0\n#endif\n";
        draft.load_defining("HAS@=__has_include", {"__has_include"});
    }
    const std::string name = draft.pick({"<asked@.h>", "\"asked@.h\""});
    return text + draft.probe("\n#if HAS@(" + name + ")\n1 +\n#endif\n1");
}

std::string pragma_once_operator(Draft& draft) {
    const std::string once = draft.pick(
        {"_Pragma(\"once\")\n", "_Pragma ( \" once \" )\n", "#define ONCE@ _Pragma(\"once\")\nONCE@\n",
         "#define DO@(x) _Pragma(#x)\nDO@(once)\n", "#ifdef SINGLE@\n_Pragma(\"once\")\n#endif\n"});
    draft.load_defining("SINGLE@");
    draft.file("headers/once@.h", once + "+ 1\n");
    return draft.probe("0\n#include <once@.h>\n#include <once@.h>\n");
}

std::string pushed_macro(Draft& draft) {
    const bool as_operator = draft.one_in(2);
    const auto pragma = [&](const std::string& verb) {
        return as_operator ? "_Pragma(\"" + verb + "_macro(\\\"SAVED@\\\")\")\n"
                           : "#pragma " + verb + "_macro(\"SAVED@\")\n";
    };
    if (draft.one_in(2)) {
        draft.file("headers/saved@.h", "#ifndef SAVED@\n#define SAVED@\n+ 1\n#endif\n");
        return draft.probe("0\n" + pragma("push") + "#include <saved@.h>\n" + pragma("pop") +
                           "#include <saved@.h>\n");
    }
    draft.file("headers/first@.h", "+ 1\n");
    draft.file("headers/second@.h", "+ 20\n");
    return draft.probe("0\n#define SAVED@ \"first@.h\"\n" + pragma("push") +
                       "#undef SAVED@\n#define SAVED@ \"second@.h\"\n#include SAVED@\n" + pragma("pop") +
                       "#include SAVED@\n");
}

std::string folder_at_run_time(Draft& draft) {
    draft.file("../user/user@.h", "#define USER@ 2\n");
    draft.load_with({{}, {draft.pick({"-I../user", "-I ../user"})}});
    if (draft.one_in(4))
        draft.file("headers/user@.h", "#define USER@ 3\n");
    if (draft.one_in(2))
        return draft.probe("\n#if __has_include(\"user@.h\")\n1 +\n#endif\n1");
    return "#if __has_include(<user@.h>)\n#include <user@.h>\n#else\n#define USER@ 1\n#endif\n" +
           draft.probe("USER@");
}

std::string two_paths(Draft& draft) {
    const std::string once = draft.pick({"#pragma once\n", "#pragma once\n", ""});
    draft.file("headers/v1/o@.h", once + "+ 1\n");
    draft.file("headers/v2/o@.h", once + "+ 20\n");
    const bool to_folder = draft.one_in(3);
    const std::string link = to_folder ? "headers/current@" : "headers/o@.h";
    draft.link(link, to_folder ? "v1" : "v1/o@.h");
    draft.move_link(link, to_folder ? "v2" : "v2/o@.h");
    const std::string linked = to_folder ? "#include <current@/o@.h>\n" : "#include <o@.h>\n";
    const std::string direct = draft.pick({"#include <v1/o@.h>\n", "#include <v2/../v1/o@.h>\n"});
    draft.load_defining("PINNED@");
    return draft.probe(draft.pick({"0\n#ifdef PINNED@\n" + direct + "#else\n" + linked + "#endif\n",
                                   "0\n" + direct + linked, "0\n" + linked + direct}));
}

std::string guards_at_the_include(Draft& draft) {
    const std::size_t count = 3 + draft.below(20);
    const std::string test = draft.pick({"#ifndef ", "#if !defined "});
    const auto guard = [](std::size_t i) { return "H@_" + std::to_string(i); };
    for (std::size_t i = 0; i < count; ++i) {
        std::string text = "#ifndef " + guard(i) + "\n#define " + guard(i) + "\n";
        for (std::size_t j = i > 3 ? i - 3 : 0; j < i; ++j)
            text += test + guard(j) + "\n#include \"" + guard(j) + ".h\"\n#endif\n";
        draft.file("headers/" + guard(i) + ".h", text + "+ " + std::to_string(i + 1) + "\n#endif\n");
    }
    draft.load_defining(guard(1));
    return draft.probe("0\n#include <" + guard(count - 1) + ".h>\n");
}

std::string self_inclusion(Draft& draft) {
    std::string text = "#if PASS@ == 0\n";
    for (std::size_t pass = 1 + draft.below(6); pass > 0; --pass)
        text += "#undef PASS@\n#define PASS@ " + std::to_string(pass) + "\n#include \"self@.h\"\n";
    draft.file("headers/self@.h", text + "#else\n+ PASS@\n#endif\n");
    return draft.probe("0\n#define PASS@ 0\n#include <self@.h>\n");
}

std::string unusual_guard(Draft& draft) {
    draft.file("headers/guard@.h", draft.pick({
                                       "#ifdef G@\n#else\n#define G@\n+ 1\n#endif\n",
                                       "#ifndef G@\n+ 1\n#define G@\n#endif\n",
                                       "#ifndef G@\n#define G@\n+ 1\n#else\n+ 20\n#endif\n",
                                       "#ifndef G@\n#define G@\n+ 1\n#endif\n+ 20\n",
                                       "#if !G@\n#define G@ 1\n+ 1\n#endif\n",
                                       "#if !(defined(G@) || defined(OFF@))\n#define G@\n+ 1\n#endif\n",
                                       "#ifndef G@\n#define MISSPELT@\n+ 1\n#endif\n",
                                       "#ifndef G@\n#ifndef OFF@\n#define G@\n#endif\n+ 1\n#endif\n",
                                   }));
    draft.load_defining(draft.pick({"G@", "OFF@"}));
    const std::string between = draft.pick({"", "#undef G@\n"});
    return draft.probe("0\n#include <guard@.h>\n" + between + "#include <guard@.h>\n");
}

std::string test_of_a_built_in(Draft& draft) {
    const std::string name = draft.pick({"M_PI_F", "FLT_EPSILON", "UINT_MAX", "NAN", "CLK_LOCAL_MEM_FENCE"});
    draft.file("headers/compat@.h", "#ifndef " + name + "\n#define " + name + " 3\n#define OWN@ 2\n#endif\n");
    return "#include <compat@.h>\n#ifndef OWN@\n#define OWN@ 1\n#endif\n" + draft.probe("OWN@");
}

std::string rare_include(Draft& draft) {
    draft.file("headers/rare@.h", "+ 1\n");
    std::string text = "0\n";
    for (int i = 0; i < 3; ++i)
        text += draft.pick({"#import", "#include", "\xc2\xa0#include", "\f#\vinclude", "#\tinclude"}) +
                " <rare@.h>\n";
    return draft.probe(text);
}

std::string system_header(Draft& draft) {
    const std::string pragma = draft.pick({"#pragma GCC system_header\n", "#pragma clang system_header\n"});
    draft.file("headers/system@.h", pragma + "int careless@(int x) { x == 1; return x; }\n");
    draft.load_with({{}, {"-Werror"}});
    return "#include <system@.h>\n" + draft.probe("careless@(4)");
}

std::string hard_link(Draft& draft) {
    draft.file("headers/original@.h", "#pragma once\n+ 1\n");
    if (draft.one_in(3))
        draft.file("headers/twin@.h", "#pragma once\n+ 1\n");
    else
        draft.link("headers/twin@.h", "original@.h", true);
    return draft.probe("0\n#include <original@.h>\n#include <twin@.h>\n");
}

std::string forced_include(Draft& draft) {
    draft.file("headers/forced@.h", "#ifndef FORCED@\n#define FORCED@ 7\n#endif\n");
    draft.option(draft.pick({"-include forced@.h", "-include headers/forced@.h"}));
    draft.load_defining("FORCED@=8");
    return draft.probe("FORCED@");
}

} // namespace

std::vector<Construct> tricky_includes() {
    using C = Construct;
    return {{"search position", search_position, C::warns},
            {"file structure", file_structure, C::rare},
            {"__has_include through a macro", has_include_through_a_macro, C::rare},
            {"_Pragma once", pragma_once_operator, C::rare},
            {"pushed macro", pushed_macro, C::rare},
            {"folder at run time", folder_at_run_time},
            {"two paths", two_paths},
            {"guards at the include", guards_at_the_include, C::rare},
            {"self-inclusion", self_inclusion, C::rare},
            {"unusual guard", unusual_guard, C::warns},
            {"test of a built-in", test_of_a_built_in},
            {"rare include", rare_include, C::warns},
            {"system header", system_header},
            {"hard link", hard_link},
            {"forced include", forced_include, C::rare, oclgrind | rusticl | clover}};
}

} // namespace differential
