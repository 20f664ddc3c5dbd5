#include "targets/nvidia/ptx/addresses.hpp"

#include "system/base.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace clembed::generator {
namespace {

using Names = std::set<std::string>;

// Labels and predicates are left out, and so is what a load or store dereferences.
Strings statement_words(std::string_view statement) {
    const bool loads_argument = contains(statement, "ld.param");
    std::string text;
    bool skipping = false;
    for (const char c : statement) {
        skipping = c == '[' ? !loads_argument : c != ']' && skipping;
        const bool in_word = is_letter(c) || is_digit(c) || contains("_$%.:@!", {&c, 1});
        text += in_word && !skipping ? c : ' ';
    }
    Strings words = split(text, ' ');
    const auto is_prefix = [](const std::string& word) { return word.front() == '@' || word.back() == ':'; };
    words.erase(std::remove_if(words.begin(), words.end(), is_prefix), words.end());
    return words;
}

// Takes a variable's name out of its declaration, or that of an argument which points to such memory.
void take_declared_name(Strings& words, Names& variables) {
    const auto is_space = [](const std::string& word) { return word == ".shared" || word == ".const"; };
    const auto is_name = [](const std::string& word) { return word[0] != '.' && !is_digit(word[0]); };
    for (auto word = words.begin(); word != words.end();) {
        word = std::find_if(std::find_if(word, words.end(), is_space), words.end(), is_name);
        if (word != words.end()) {
            variables.insert(*word);
            word = words.erase(word);
        }
    }
}

// To its first operand alone. A `mov` that names a type of bits can also split a value.
bool passes_address_on(const Strings& words) {
    std::string_view instruction = words.front();
    const bool splits = starts_with(instruction, "mov.b") && words.size() > 3;
    return words.size() > 2 && !splits &&
           (starts_with(instruction, "ld.param") ||
            has_word("mov cvt cvta add sub mad selp", take_until(instruction, '.')));
}

// A register counts as an address everywhere in its function, so the order of the statements is of no
// account.
bool function_may_compare(const std::vector<Strings>& statements, Names addresses) {
    const auto is_address = [&](const std::string& word) { return addresses.count(word) != 0; };
    for (std::size_t known = 0; std::exchange(known, addresses.size()) != addresses.size();) {
        for (const Strings& words : statements) {
            if (std::none_of(words.begin(), words.end(), is_address))
                continue;
            if (!passes_address_on(words))
                return true;
            addresses.insert(words[1]);
        }
    }
    return false;
}

} // namespace

bool may_compare_addresses(std::string_view ptx) {
    Names variables;
    std::vector<std::vector<Strings>> functions(1);
    while (!ptx.empty()) {
        const std::string_view line = take_until(ptx, '\n');
        for (const std::string& statement : split(line.substr(0, line.find("//")), ';')) {
            Strings words = statement_words(statement);
            take_declared_name(words, variables);
            if (contains(words, ".entry") || contains(words, ".func"))
                functions.emplace_back();
            functions.back().push_back(std::move(words));
        }
    }
    return std::any_of(functions.begin(), functions.end(), [&](const std::vector<Strings>& statements) {
        return function_may_compare(statements, variables);
    });
}

} // namespace clembed::generator
