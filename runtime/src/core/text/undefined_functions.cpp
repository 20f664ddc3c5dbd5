#include "core/text/undefined_functions.hpp"

#include "core/text/lexer.hpp"

#include <set>

namespace clembed::core {
namespace {

struct Functions {
    std::set<std::string> declared;
    std::set<std::string> defined;
    std::set<std::string> called;
};

// At file scope, `f(...);` declares f and `f(...) {` defines it. Inside braces, `f(` calls it.
void collect(std::string_view text, Functions& functions) {
    Lexer lexer(text);
    std::string previous;
    std::string function;
    int braces = 0;
    int parentheses = 0;
    for (Token token = lexer.next(); token.kind != Token::Kind::end; token = lexer.next()) {
        if (token.is("#")) {
            lexer.skip_line();
        } else if (token.is("(") && is_identifier(previous) && braces > 0) {
            functions.called.insert(previous);
        } else if (token.is("(") && is_identifier(previous) && parentheses == 0 &&
                   previous != "__attribute__") {
            function = previous;
        } else if (braces == 0 && (token.is(";") || token.is("{"))) {
            (token.is(";") ? functions.declared : functions.defined).insert(function);
            function.clear();
        }
        braces += (token.is("{") ? 1 : 0) - (token.is("}") ? 1 : 0);
        parentheses += (token.is("(") ? 1 : 0) - (token.is(")") ? 1 : 0);
        if (token.kind != Token::Kind::newline)
            previous = token.text;
    }
}

} // namespace

std::string undefined_functions_hint(const std::vector<Compilation>& units) {
    Functions functions;
    for (const Compilation& unit : units)
        collect(unit.text, functions);
    Strings names;
    for (const std::string& name : functions.declared)
        if (functions.called.count(name) != 0 && functions.defined.count(name) == 0)
            names.push_back(name);
    return names.empty() ? "" : "; declared and called, but not defined: " + join(names, ", ");
}

} // namespace clembed::core
