// Generates include trees that use everything the flattener must see through, and that Clang accepts.
//
// Header i exists in one to three folders. It includes later headers freely. It includes the first two, which
// are guarded for good, or any header while BUSY is undefined. So every cycle ends.
#pragma once

#include "support/dice.hpp"
#include "unit/project.hpp"

namespace clembed::test {

class RandomTree {
public:
    explicit RandomTree(std::uint32_t seed) : dice_(seed), stem_(cat({"t", decimal(seed), "_"})) {}

    Project generate() {
        Project project{{}, "-DQUOTE(x)=#x -DSTR(x)=QUOTE(x) -DPASTE(a,b)=a##b -DCAT(a,b)=PASTE(a,b)"};
        project.options += dice_.pick({"", " -DM0", " -DLAST=4", " -DGUARD_2 -DM1=2"});
        project.options += " -DPRAGMA(x)=_Pragma(#x) -DASKS=__has_include";
        project.root_count = 1 + dice_.below(2);
        for (std::size_t i = 0; i < project.root_count; ++i)
            project.files.push_back({cat({"src/", stem_, "root", decimal(i), ".cl"}),
                                     cat({std::string(prelude), items(0, 0, 6), include(0), items(0, 0, 6),
                                          include(0), code()})});
        for (std::size_t i = 0; i < header_count; ++i)
            for (const std::string& folder :
                 split(dice_.pick({"first", "second", "first second", "src first", "src first second"}), ' '))
                project.files.push_back({cat({folder, "/", header(i)}), header_text(i, folder)});
        return project;
    }

private:
    static constexpr std::size_t header_count = 6;
    static constexpr std::size_t guarded_count = 2;
    static constexpr std::size_t first_computed = 4; ///< Computed includes lead to this header or the last.
    static constexpr std::string_view prelude =
        "#define HAS(x) __has_include(x)\n#define ONCE _Pragma(\"once\")\n";

    std::string header(std::size_t index) const { return cat({stem_, decimal(index), ".h"}); }
    std::string spelling(std::size_t index) {
        return dice_.one_in(3) ? cat({"<", header(index), ">"}) : cat({"\"", header(index), "\""});
    }
    std::string word() { return "w" + decimal(words_++); }
    std::string macro() { return dice_.pick({"M0", "M1", "M2", "GUARD_2", "GUARD_3"}); }
    std::string computed() { return dice_.pick({"HEADER", cat({"STR(CAT(", stem_, ", LAST).h)"})}); }

    std::string directive(const std::string& keyword, const std::string& rest = "") {
        const std::string hash = dice_.pick({"#", "#", "#", "  #  ", "/* a\n */ #", "#\\\n", "%:", "?\?="});
        const std::string space = dice_.pick({" ", " ", " ", "\t", " /* \" */ ", " \\\n "});
        const std::string end = dice_.pick({"", "", "", " // it's /*", " /* a\n#endif */", " \\\n"});
        return cat({hash, keyword, space, rest, end, "\n"});
    }

    std::string header_text(std::size_t index, const std::string& folder) {
        const std::string guard = cat({"GUARD_", decimal(index), dice_.one_in(2) ? "" : "_" + folder});
        const std::string body = cat({items(index + 1, 0, 4), code()});
        const std::string open = dice_.pick(
            {directive("ifndef", guard), directive("if", cat({"!defined(", guard, ")"})),
             directive("if", cat({"!(defined ", guard, ")"})), directive("ifdef", guard) + directive("else"),
             directive("if", cat({guard, " == 0"})), directive("if", "!" + guard)});
        const std::string define = directive("define", guard + " 1");
        const std::string once = dice_.pick({directive("pragma", "once"), directive("pragma", "once"),
                                             "_Pragma(\"once\")\n", "ONCE\n", "PRAGMA(once)\n"});
        const std::string close = directive("endif");
        const std::string other = word() + "\n";
        const Strings guarded{open + define + body + close, open + define + body + close, once + body,
                              once + open + define + body + close, open + define + once + body + close};
        const Strings loose{body,
                            body + once,
                            open + body + define + close,
                            open + define + body + close + other,
                            directive("ifndef", guard) + define + body + "#else\n" + other + close,
                            "#ifndef M_PI_F\n#define M_PI_F 3.14f\n" + body + close,
                            "#ifdef DEVICE_A\n" + once + close + body,
                            "#ifdef M0\n" + once + close + body};
        std::string text = dice_.pick(index < guarded_count || dice_.one_in(2) ? guarded : loose);
        if (dice_.one_in(4))
            text += dice_.pick({"// no line end", "#undef M2", "#define LAST 5"});
        return text;
    }

    // `from` is the first header that can be included without making a cycle.
    std::string items(std::size_t from, int depth, std::size_t most) {
        std::string text;
        for (std::size_t left = 1 + dice_.below(most); left > 0; --left) {
            const std::size_t kind = dice_.below(depth < 2 ? 10 : 8);
            text += kind < 3   ? include(from)
                    : kind < 5 ? definition()
                    : kind < 8 ? code()
                               : conditional(from, depth + 1);
        }
        return text;
    }

    std::string code() {
        return word() +
               dice_.pick({" __LINE__\n", " __FILE__ __LINE__\n", " M0 M1 M2 LAST\n", "\\\nx __LINE__\n",
                           " /*\n#include \"no.h\"\n*/ __LINE__\n", " // \\\n#include \"no.h\"\n",
                           " \"/* \\\n#include <no.h>\" '\"' __LINE__\n", " #include \"no.h\"\n",
                           " /* *\\\n/ __LINE__ \"\\\"//\" M1\n",
                           "\n#if __INCLUDE_LEVEL__ - ROOT_LEVEL > 1\ndeep\n#endif\n", " \"\xB0\xB1\"\n",
                           "\n#if 1\n#warning in src/*.h */\n#endif\n"});
    }

    std::string definition() {
        switch (dice_.below(10)) {
        case 0: return directive("undef", macro());
        case 1: return directive("undef", dice_.pick({"LAST", "HEADER"}));
        case 2: return directive("define", "LAST " + dice_.pick({"4", "5", "9"}));
        case 3: return directive("define", "HEADER " + spelling(first_computed + dice_.below(2)));
        case 4:
            return directive("pragma", cat({dice_.pick({"push", "pop"}), "_macro(\"",
                                            dice_.pick({"LAST", "M0", "GUARD_3"}), "\")"}));
        case 5: {
            const std::string name = macro();
            return cat({directive("ifndef", name), directive("define", name + " 3"), directive("endif")});
        }
        case 6:
            return cat({"PRAGMA(", dice_.pick({"push", "pop"}), "_macro(\"", dice_.pick({"LAST", "HEADER"}),
                        "\"))\n"});
        case 7: return directive("line", dice_.pick({"500", "700 \"made.h\""}));
        default: return directive("define", cat({macro(), " ", decimal(dice_.below(3))}));
        }
    }

    std::string include(std::size_t from) {
        const std::size_t kind = dice_.below(12);
        if (kind == 0)
            return cat({dice_.pick({"#if 0\n", "#ifdef NO_DEVICE\n", "#if __has_include(<no.h>)\n"}),
                        directive("include", dice_.pick({"<no.h>", "NO_MACRO"})), directive("endif")});
        if (kind == 1)
            return cat({"#ifndef BUSY\n#define BUSY\n",
                        directive("include", spelling(dice_.below(header_count))), "#undef BUSY\n",
                        dice_.pick({"", "#else\n" + code()}), "#endif\n"});
        if (kind < 5 && from <= first_computed) {
            const std::string name = computed();
            return cat({"#ifdef ", name == "HEADER" ? name : "LAST", "\n",
                        directive("if", cat({"__has_include(", name, ")"})), directive("include", name),
                        directive("endif"), directive("endif")});
        }
        if (kind == 6) {
            const std::size_t index = dice_.below(guarded_count);
            return cat({directive("ifndef", "GUARD_" + decimal(index)), directive("include", spelling(index)),
                        "#endif\n"});
        }
        if (kind == 7 && from < header_count)
            return directive("import", spelling(from + dice_.below(header_count - from)));
        if (kind == 5 || from == header_count)
            return directive("include", spelling(dice_.below(guarded_count)));
        return directive("include", spelling(from + dice_.below(header_count - from)));
    }

    std::string condition() {
        return dice_.pick({"0", "1", "DEVICE_A", "DEVICE_B > 1", "defined DEVICE_B", "!defined(DEVICE_A)",
                           "defined(" + macro() + ")", "!defined " + macro(), "M1 + 0 == 2",
                           "defined(M0) && DEVICE_B", "M2 * 2 > M1 || defined M0",
                           cat({dice_.pick({"HAS(", "ASKS("}), spelling(dice_.below(8)), ")"}),
                           "__has_include(\\\n" + spelling(dice_.below(8)) + ")"});
    }

    std::string conditional(std::size_t from, int depth) {
        std::string text;
        if (dice_.one_in(2)) {
            text = directive("if", condition());
        } else {
            const std::string keyword = dice_.pick({"ifdef", "ifndef"});
            text = directive(keyword, dice_.pick({"DEVICE_A", macro()}));
        }
        text += items(from, depth, 2);
        if (dice_.one_in(3))
            text += cat({directive("elif", condition()), items(from, depth, 2)});
        if (dice_.one_in(2))
            text += cat({directive("else"), items(from, depth, 2)});
        return text + directive("endif");
    }

    Dice dice_;
    std::string stem_;
    std::size_t words_ = 0;
};

} // namespace clembed::test
