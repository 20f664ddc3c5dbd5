#include "core/includes/macro_expansion.hpp"

#include "core/support/strings.hpp"

#include <algorithm>

namespace clembed::core {
namespace {

// Limits on one expansion, far above what a header name needs. Beyond them the expansion is given up.
constexpr std::size_t max_steps = 20000;
constexpr int max_nesting = 100;
constexpr std::size_t max_token_size = 4096;

// A token during expansion.
struct Item {
    std::string text; ///< Empty for the placeholder of an empty argument or body.
    bool space_before = false;
    std::string hidden; ///< The macros that produced it, space-separated. These do not expand again.
};

using Items = std::vector<Item>;

struct Signature {
    bool takes_arguments = false;
    bool variadic = false;
    Strings parameters;
    std::size_t body = 1; ///< The index of the body's first token.
};

Signature read_signature(const Tokens& tokens) {
    Signature macro;
    macro.takes_arguments = tokens.size() > 1 && tokens[1].is("(") && !tokens[1].space_before;
    if (!macro.takes_arguments)
        return macro;
    for (macro.body = 2; macro.body < tokens.size() && !tokens[macro.body - 1].is(")"); ++macro.body) {
        const Token& token = tokens[macro.body];
        if (token.kind == Token::Kind::identifier) {
            macro.parameters.push_back(token.text);
        } else if (token.is(".") && !macro.variadic) {
            macro.variadic = true;
            if (tokens[macro.body - 1].kind != Token::Kind::identifier)
                macro.parameters.push_back("__VA_ARGS__");
        }
    }
    return macro;
}

std::string spell(const Items& items) {
    std::string text;
    for (const Item& item : items)
        text.append(item.space_before && !text.empty() ? " " : "").append(item.text);
    return text;
}

class Expander {
public:
    /// With null `names` it expands every macro. Otherwise it expands what expand_some() describes.
    Expander(const MacroLookup& lookup, const MacroNames* names) : lookup_(lookup), names_(names) {}

    bool gave_up() const { return steps_ > max_steps; }

    Items expand(const Items& input, int nesting) {
        if (nesting > max_nesting)
            steps_ = max_steps + 1;
        Items pending(input.rbegin(), input.rend());
        Items output;
        while (!pending.empty() && ++steps_ <= max_steps) {
            const Item item = pending.back();
            pending.pop_back();
            const bool callable = is_identifier(item.text) && !has_word(item.hidden, item.text) &&
                                  is_wanted(item, output, nesting);
            const Tokens definition = callable ? tokenize(lookup_(item.text)) : Tokens();
            steps_ += definition.size();
            if (definition.empty() || !call(item, definition, pending, nesting))
                output.push_back(item);
        }
        return output;
    }

private:
    bool is_wanted(const Item& name, const Items& before, int nesting) const {
        if (names_ == nullptr)
            return true;
        const bool is_enclosed = before.size() > 1 && before.back().text == "(";
        const std::string_view operation =
            before.empty() ? std::string_view() : before[before.size() - (is_enclosed ? 2 : 1)].text;
        if (operation == "defined" || has_word("defined _Pragma __has_include __has_include_next", name.text))
            return false;
        return nesting > 0 || names_->count(name.text) != 0 || operation == "_Pragma";
    }

    // Replaces a macro's call with its body, which goes back into `pending` to be scanned again. Returns
    // false for a function-like macro that is not followed by `(`.
    bool call(const Item& name, const Tokens& definition, Items& pending, int nesting) {
        const Signature macro = read_signature(definition);
        std::vector<Items> arguments;
        if (macro.takes_arguments && !take_arguments(macro, pending, arguments))
            return false;
        Items body = substitute(macro, definition, arguments, nesting);
        if (body.empty())
            body.push_back({});
        body.front().space_before = name.space_before;
        for (; !body.empty(); body.pop_back()) {
            Item& item = body.back();
            item.hidden = cat({item.hidden, " ", name.hidden, " ", name.text});
            if (item.text.size() + item.hidden.size() > max_token_size)
                steps_ = max_steps + 1;
            if (!item.text.empty())
                pending.push_back(item);
            else if (!pending.empty())
                pending.back().space_before |= item.space_before;
        }
        return true;
    }

    static bool take_arguments(const Signature& macro, Items& pending, std::vector<Items>& arguments) {
        if (pending.empty() || pending.back().text != "(")
            return false;
        pending.pop_back();
        arguments.resize(macro.parameters.size() + 1); // The extra one collects surplus arguments.
        std::size_t current = 0;
        for (int depth = 1; !pending.empty();) {
            const Item item = pending.back();
            pending.pop_back();
            depth += (item.text == "(" ? 1 : 0) - (item.text == ")" ? 1 : 0);
            if (depth == 0)
                break;
            if (item.text == "," && depth == 1 &&
                current + (macro.variadic ? 1 : 0) < macro.parameters.size())
                ++current;
            else
                arguments[current].push_back(item);
        }
        return true;
    }

    Items substitute(const Signature& macro, const Tokens& tokens, const std::vector<Items>& arguments,
                     int nesting) {
        const auto argument_at = [&](std::size_t i) -> const Items* {
            for (std::size_t p = 0; i < tokens.size() && p < macro.parameters.size(); ++p)
                if (tokens[i].is(macro.parameters[p]))
                    return &arguments[p];
            return nullptr;
        };
        Items body;
        for (std::size_t i = macro.body; i < tokens.size() && !gave_up(); ++i) {
            if (tokens[i].is("##"))
                continue;
            const bool pasted = i > macro.body && tokens[i - 1].is("##") && !body.empty();
            const bool space_before = tokens[i].space_before;
            Items piece;
            if (tokens[i].is("#") && argument_at(i + 1) != nullptr) {
                const std::string text = replace_all(spell(*argument_at(++i)), "\"", "\\\"");
                piece.push_back({cat({"\"", text, "\""}), false, ""});
            } else if (const Items* argument = argument_at(i)) {
                const bool as_written = pasted || (i + 1 < tokens.size() && tokens[i + 1].is("##"));
                piece = as_written ? *argument : expand(*argument, nesting + 1);
            } else {
                piece.push_back({tokens[i].text, false, ""});
            }
            if (piece.empty())
                piece.push_back({});
            piece.front().space_before = space_before;
            for (const Item& item : piece) {
                ++steps_;
                if (pasted && &item == &piece.front())
                    body.back().text += item.text;
                else
                    body.push_back(item);
            }
        }
        return body;
    }

    const MacroLookup& lookup_;
    const MacroNames* names_;
    std::size_t steps_ = 0;
};

Items items_of(const Tokens& tokens) {
    Items items;
    for (const Token& token : tokens)
        items.push_back({token.text, token.space_before, ""});
    return items;
}

} // namespace

std::string expand_some(const Tokens& tokens, const MacroNames& names, const MacroLookup& lookup) {
    Expander expander(lookup, &names);
    const Items items = expander.expand(items_of(tokens), 0);
    return expander.gave_up() ? "" : spell(items);
}

std::string expand_header_name(const Tokens& operand, const MacroLookup& lookup) {
    Items items = items_of(operand);
    Expander expander(lookup, nullptr);
    if (operand.empty() || operand.front().kind != Token::Kind::literal)
        items = expander.expand(items, 0);

    const std::string text = spell(items);
    if (expander.gave_up() || text.empty() || (text.front() != '"' && text.front() != '<'))
        return {};
    const std::size_t end = text.find(text.front() == '<' ? '>' : '"', 1);
    return end == std::string::npos || end == 1 ? "" : text.substr(0, end + 1);
}

} // namespace clembed::core
