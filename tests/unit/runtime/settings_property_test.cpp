#include "clang.hpp"
#include "support/dice.hpp"

#include "core/select/effective_settings.hpp"
#include "core/text/lexer.hpp"
#include "core/text/reserved_names.hpp"
#include "core/text/source_words.hpp"

#include <utility>

namespace clembed::test {
namespace {

// A text and two settings, over names that can be pasted from each other.
class RandomSettings {
public:
    RandomSettings(std::uint32_t seed, bool is_cpp)
        : dice_(seed), pastes_(!dice_.one_in(3)), is_cpp_(is_cpp) {
        // Either the text or the settings bring the macros that paste and stringify.
        std::string shared = "-Dquote(x)=#x -Dstr(x)=quote(x)";
        if (pastes_)
            shared += " -Dpaste(x,y)=x##y -Dcat(x,y)=paste(x,y)";
        if (dice_.one_in(2))
            text = as_defines(std::exchange(shared, ""));
        for (std::size_t left = 1 + dice_.below(4); left > 0; --left)
            text += line();
        shared += definitions(4);
        built = shared + definitions(2);
        wanted = shared + definitions(2);
    }

    std::string text;
    std::string built;
    std::string wanted;

private:
    std::string name() { return dice_.pick({"A", "B", "C", "AB", "BA", "ABC", "A1", "A_B", "B1x", "C2"}); }

    std::string expression() {
        const std::string left = dice_.pick({"A", "B", "C", "A_", "AB"});
        const std::string right = dice_.pick({"A", "B", "C", "1", "2", "1x", "_B", "__COUNTER__"});
        const std::string pasted = pastes_ ? cat({"paste(", left, ",", right, ")"}) : left;
        return dice_.pick({name(), name(), pasted, cat({"str(", pasted, ")"}), cat({"quote(", name(), ")"})});
    }

    // A lexer that does not know the branch or the language takes each of these for the start of a comment.
    std::string doubtful() {
        if (is_cpp_)
            return dice_.pick({"1'000 // don't glob src/*", "R\"(\" /*)\"", "// no trigraph ?\?/"});
        return dice_.pick({"#warning src/*.in", "#pragma mark src/*", "#if __has_include(<a/*.h>)\n#endif",
                           "\\u00a0" + name()});
    }

    std::string line() {
        switch (dice_.below(9)) {
        case 0: return cat({"#ifdef ", name(), "\nyes\n#endif\n"});
        case 1: return cat({"/* ", name(), " */ \"", name(), "\"\n"});
        case 2: return cat({"#define local_macro ", expression(), "\nlocal_macro\n"});
        case 3: return pastes_ ? cat({"cat(", dice_.pick({"A", "B", "C"}), ",1) cat(A_,B)\n"}) : "";
        case 4: return pastes_ ? "__COUNTER__ cat(A,__COUNTER__) cat(C,__COUNTER__)\n" : "";
        case 5: return doubtful() + cat({"\n", name(), " /* end */\n"});
        default: return expression() + "\n";
        }
    }

    std::string definitions(std::size_t most) {
        std::string options;
        for (std::size_t left = dice_.below(most + 1); left > 0; --left) {
            const std::string macro = name();
            // A, B and C are expanded and then pasted, so they stay single words.
            const std::string value = macro.size() == 1 ? dice_.pick({"A", "B", "C", "7"}) : expression();
            options += dice_.one_in(8) ? " -w -U" + macro : cat({" -D", macro, "=", value});
        }
        return options;
    }

    Dice dice_;
    bool pastes_;
    bool is_cpp_;
};

bool judged_equal(const RandomSettings& pair) {
    return !settings_mismatch(settings_of(pair.built), settings_of(pair.wanted), [&] {
        Vocabulary words;
        words.add(vocabulary_of_source(pair.text));
        return words;
    });
}

} // namespace

BOOST_AUTO_TEST_CASE(settings_judged_equal_give_the_same_tokens, *boost::unit_test::label("clang")) {
    constexpr std::uint32_t batch_size = 600;
    for (std::uint32_t first = 0; first < 2 * batch_count() * batch_size; first += batch_size) {
        const bool is_cpp = first / batch_size % 2 == 1;
        Clang clang;
        std::vector<RandomSettings> pairs;
        for (std::uint32_t seed = first; seed < first + batch_size; ++seed) {
            const RandomSettings& pair = pairs.emplace_back(seed, is_cpp);
            clang.add_text(as_defines(pair.built) + pair.text);
            clang.add_text(as_defines(pair.wanted) + pair.text);
        }
        const Clang::Result result = clang.run(is_cpp ? "-x clcpp" : "");
        BOOST_REQUIRE_EQUAL(result.errors, "");
        std::uint32_t equal_despite_a_difference = 0;
        std::uint32_t really_different = 0;
        for (std::uint32_t i = 0; i < batch_size; ++i) {
            const RandomSettings& pair = pairs[i];
            really_different += result.outputs[2 * i] != result.outputs[2 * i + 1] ? 1U : 0U;
            if (!judged_equal(pair))
                continue;
            equal_despite_a_difference += as_defines(pair.built) != as_defines(pair.wanted) ? 1U : 0U;
            BOOST_TEST_INFO("seed " << first + i << "\n"
                                    << pair.built << "\n"
                                    << pair.wanted << "\n"
                                    << pair.text);
            BOOST_REQUIRE_EQUAL(result.outputs[2 * i], result.outputs[2 * i + 1]);
        }
        BOOST_TEST_MESSAGE(equal_despite_a_difference << " equal, " << really_different << " different");
        BOOST_CHECK_GT(equal_despite_a_difference, batch_size / 6);
        BOOST_CHECK_GT(really_different, batch_size / 6);
    }
}

// A text that uses one of a driver's macros names the words of its body, without spelling them.
BOOST_AUTO_TEST_CASE(the_words_in_clangs_own_macros_are_reserved, *boost::unit_test::label("clang")) {
    for (const char* version : {"CL1.2", "CL2.0", "CL3.0"}) {
        const Tokens tokens = tokenize(Clang().predefined_macros(version));
        BOOST_REQUIRE_GT(tokens.size(), 1000U);
        Strings parameters;
        for (std::size_t i = 0; i < tokens.size(); ++i) {
            if (tokens[i].is("define")) {
                parameters.clear();
                i += 1;
                if (i + 1 < tokens.size() && tokens[i + 1].is("(") && !tokens[i + 1].space_before)
                    while (!tokens[++i].is(")"))
                        parameters.push_back(tokens[i].text);
            } else if (tokens[i].kind == Token::Kind::identifier && !contains(parameters, tokens[i].text)) {
                BOOST_CHECK_MESSAGE(is_reserved(tokens[i].text), tokens[i].text);
            }
        }
    }
}

} // namespace clembed::test
