#include "core/text/conditions.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>
#include <system_error>

namespace clembed::core {
namespace {

// The value of a subexpression. Nullopt if it is unknown, as `defined X` is for an unknown X.
using Value = std::optional<std::int64_t>;

constexpr std::size_t max_tokens = 1000;
// Compilers evaluate #if in at least 32 bits, but differ beyond that. So a larger result counts as unknown.
constexpr std::int64_t max_value = 0x7FFFFFFF;

// The binary operators, from the lowest precedence to the highest.
constexpr std::array<std::string_view, 8> by_precedence{"||",    "&&",        "|",   "&",
                                                        "== !=", "< > <= >=", "+ -", "* / %"};

Value apply_operator(std::string_view symbol, Value left, Value right) {
    if (symbol == "||" || symbol == "&&") {
        const bool decisive = symbol == "||";
        for (const Value& side : {left, right})
            if (side && (*side != 0) == decisive)
                return decisive;
        return left && right ? Value(!decisive) : std::nullopt;
    }
    if (!left || !right)
        return std::nullopt;
    const std::int64_t a = *left;
    const std::int64_t b = *right;
    switch (symbol.front()) {
    case '|': return a | b;
    case '&': return a & b;
    case '=': return a == b;
    case '!': return a != b;
    case '<': return symbol.size() == 1 ? a < b : a <= b;
    case '>': return symbol.size() == 1 ? a > b : a >= b;
    case '+': return a + b;
    case '-': return a - b;
    case '*': return a * b;
    default: return b == 0 ? std::nullopt : Value(symbol == "/" ? a / b : a % b);
    }
}

class Evaluator {
public:
    explicit Evaluator(const KnownMacros& known) : known_(known) {}

    Value run(const Tokens& tokens) {
        expand(tokens, 0);
        const Value value = binary(0);
        return gave_up_ || at_ != words_.size() ? std::nullopt : value;
    }

    Value is_defined(const std::string& name) const {
        const auto macro = known_.find(name);
        return macro == known_.end() ? std::nullopt : Value(macro->second.defined);
    }

private:
    // An unknown macro makes the whole condition unknown, even in `0 && X`, since X may expand to `1 || 1`. A
    // function-like macro does too.
    void expand_macro(const std::string& name) {
        const auto macro = known_.find(name);
        if (macro != known_.end() && !macro->second.defined) {
            words_.emplace_back("0");
            return;
        }
        const Tokens definition = macro == known_.end() ? Tokens() : tokenize(macro->second.definition);
        gave_up_ |= definition.empty() || (definition.size() > 1 && !definition[1].space_before);
        expand(definition, 1);
    }

    void expand(const Tokens& tokens, std::size_t first) {
        bool is_tested = false;
        for (std::size_t i = first; i < tokens.size() && !gave_up_; ++i) {
            const Token& token = tokens[i];
            gave_up_ = ++tokens_ > max_tokens;
            if (i > first && !token.space_before &&
                has_word("|| && == != <= >= ++ --", tokens[i - 1].text + token.text))
                words_.back() += token.text;
            else if (token.kind == Token::Kind::identifier && !is_tested && !token.is("defined"))
                expand_macro(token.text);
            else
                words_.push_back(token.text);
            is_tested = token.is("defined") || (is_tested && token.is("("));
        }
    }

    bool take(std::string_view word) {
        const bool present = at_ < words_.size() && words_[at_] == word;
        at_ += present ? 1 : 0;
        return present;
    }

    std::string next_word() { return at_ < words_.size() ? words_[at_++] : std::string(); }

    Value number(std::string_view word) {
        const int base = starts_with(word, "0x") ? 16 : starts_with(word, "0") ? 8 : 10;
        word.remove_prefix(base == 16 ? 2 : 0);
        std::int32_t value = 0;
        const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value, base);
        gave_up_ |= error != std::errc() || end != word.data() + word.size();
        return value;
    }

    Value unary() {
        if (take("!"))
            return apply_operator("==", 0, unary());
        if (take("-"))
            return apply_operator("-", 0, unary());
        const bool tests = take("defined");
        const bool enclosed = take("(");
        const Value value = tests ? is_defined(next_word()) : enclosed ? binary(0) : number(next_word());
        gave_up_ |= enclosed && !take(")");
        return value;
    }

    Value binary(std::size_t level) {
        if (level == by_precedence.size())
            return unary();
        Value value = binary(level + 1);
        while (at_ < words_.size() && has_word(by_precedence[level], words_[at_])) {
            const std::string symbol = next_word();
            value = apply_operator(symbol, value, binary(level + 1));
            if (value && std::abs(*value) > max_value)
                value.reset();
        }
        return value;
    }

    const KnownMacros& known_;
    Strings words_;
    std::size_t tokens_ = 0;
    std::size_t at_ = 0;
    bool gave_up_ = false;
};

} // namespace

std::optional<bool> evaluate(const Directive& directive, const KnownMacros& known) {
    const std::string& keyword = directive.keyword;
    if (keyword == "else")
        return true;
    // Older compilers do not know #elifdef.
    if (directive.arguments.empty() || !has_word("if elif ifdef ifndef", keyword))
        return std::nullopt;
    Evaluator evaluator(known);
    const Value value = ends_with(keyword, "def") ? evaluator.is_defined(directive.arguments[0].text)
                                                  : evaluator.run(directive.arguments);
    return value ? std::optional((*value != 0) != (keyword == "ifndef")) : std::nullopt;
}

void find_tested_macro(Directive& directive) {
    std::string name;
    for (const Token& token : directive.arguments) {
        if (token.kind != Token::Kind::identifier || token.is("defined"))
            continue;
        if (!name.empty() && !token.is(name))
            return;
        name = token.text;
    }
    const std::optional<bool> when_unset = evaluate(directive, {{name, {}}});
    std::optional<bool> when_set = evaluate(directive, {{name, {true, ""}}});
    const bool by_value = !when_set;
    // `#if G`, `#if !G` and `#if G == 0` only test whether G is nonzero, but `#if G > 0` and `#if G == 1`
    // test more. So require the same answer for 1 and -1, and no number but 0.
    if (by_value &&
        evaluate(directive, {{name, {true, "G 1"}}}) == evaluate(directive, {{name, {true, "G -1"}}}) &&
        std::none_of(directive.arguments.begin(), directive.arguments.end(),
                     [](const Token& token) { return token.kind == Token::Kind::number && !token.is("0"); }))
        when_set = evaluate(directive, {{name, {true, "G 1"}}});
    if (name.empty() || !when_set || !when_unset || *when_set == *when_unset)
        return;
    directive.macro = name;
    directive.negated = *when_unset;
    directive.by_value = by_value;
}

} // namespace clembed::core
