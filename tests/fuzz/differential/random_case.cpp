// Puts constructs together: which ones, in which files, under which conditions, and with which loads.
#include "draft.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace differential {
namespace {

template <typename Item>
void shuffle(Draft& draft, std::vector<Item>& items) {
    for (std::size_t left = items.size(); left > 1; --left)
        std::swap(items[left - 1], items[draft.below(left)]);
}

template <typename Item>
void append(std::vector<Item>& to, const std::vector<Item>& more) {
    to.insert(to.end(), more.begin(), more.end());
}

bool fits(const Construct& construct, const Draft& draft) {
    const unsigned excluded =
        (draft.cpp ? Construct::only_c : Construct::only_cpp) | (draft.strict ? Construct::warns : 0U);
    return (construct.drivers & draft.driver) != 0 && (construct.traits & excluded) == 0;
}

// No kind comes twice, since some set options that hold for the whole program.
void choose(Draft& draft, std::vector<Construct> from, std::size_t count, std::vector<Construct>& chosen) {
    shuffle(draft, from);
    for (const Construct& construct : from) {
        if (count > 0 && fits(construct, draft) &&
            ((construct.traits & Construct::rare) == 0 || draft.one_in(3))) {
            chosen.push_back(construct);
            --count;
        }
    }
}

std::vector<Construct> choose_constructs(Draft& draft, const std::string& only_kind) {
    std::vector<Construct> chosen;
    std::vector<Construct> tricky = tricky_text();
    append(tricky, tricky_includes());
    const auto wanted = std::find_if(tricky.begin(), tricky.end(),
                                     [&](const Construct& construct) { return construct.kind == only_kind; });
    if (only_kind.empty())
        choose(draft, tricky, 1 + draft.below(4), chosen);
    else if (wanted == tricky.end())
        throw std::runtime_error("\"" + only_kind + "\" is not the kind of a tricky construct");
    else if (fits(*wanted, draft))
        chosen.push_back(*wanted);
    choose(draft, ordinary_constructs(), 1 + draft.below(4), chosen);
    shuffle(draft, chosen);
    return chosen;
}

std::string as_an_editor_saves_it(Draft& draft, const std::string& text) {
    std::string saved = draft.one_in(8) ? "\xef\xbb\xbf" : "";
    const bool crlf = draft.one_in(6);
    for (const char c : text.substr(0, text.size() - (draft.one_in(6) ? 1 : 0)))
        saved += crlf && c == '\n' ? "\r\n" : std::string(1, c);
    return saved;
}

std::string in_a_header(Draft& draft, const std::string& text) {
    const std::string guard = draft.pick({"", "#pragma once\n", "#ifndef PART@_H\n#define PART@_H\n",
                                          "/* Notice */\n#if !defined(PART@_H)\n#define PART@_H 1\n"});
    const std::string end = guard.find("#if") == std::string::npos ? "" : "#endif // PART@_H\n";
    const std::string name = draft.pick({"part@.h", "detail/part@.h", "part@.cl"});
    draft.file("headers/" + name, as_an_editor_saves_it(draft, guard + text + end));
    const std::string include = draft.pick({"#include \"" + name + "\"\n", "#include <" + name + ">\n",
                                            "  #  include\"" + name + "\" // part\n"});
    return !guard.empty() && draft.one_in(2) ? include + include : include;
}

std::string in_a_taken_branch(Draft& draft, const std::string& text) {
    const std::string start =
        draft.pick({"#if 1\n", "#ifdef FLT_MAX\n", "#ifndef SKIP@\n", "#if 0\n#include <vector>\n#elif 1\n",
                    "#ifdef HOST@\n#error for the host\n#elif CHAR_BIT == 8\n"});
    return start + text + draft.pick({"#endif\n", "#else\n#include \"absent.h\"\n#endif\n"});
}

std::string nested(Draft& draft, std::string text) {
    for (std::size_t depth = draft.below(4); depth > 0; --depth) {
        draft.start("nesting");
        text = draft.numbered(draft.one_in(3) ? in_a_taken_branch(draft, text) : in_a_header(draft, text));
    }
    return text;
}

std::string probe_kernel(std::size_t probes) {
    std::string text = "kernel void probe(global int* out) {\n";
    for (std::size_t i = 0; i < probes; ++i)
        text += "    out[" + std::to_string(i) + "] = probe" + std::to_string(i) + "();\n";
    return text + "}\n";
}

// A load that changes one thing shows a blob that is wrongly reused: any second change would hide that.
std::vector<Load> choose_loads(Draft& draft) {
    std::vector<Load> loads{{{}, true}};
    if (draft.one_in(3))
        loads.push_back({{{"UNHEARD=1"}, {}}, true});
    shuffle(draft, draft.changes);
    draft.changes.resize(std::min<std::size_t>(draft.changes.size(), 4));
    append(loads, draft.changes);
    if (draft.changes.size() > 1 && draft.one_in(3)) {
        Load& all = loads.emplace_back();
        for (const Load& change : draft.changes) {
            append(all.settings.definitions, change.settings.definitions);
            append(all.settings.options, change.settings.options);
            append(all.refusals, change.refusals);
        }
    }
    return loads;
}

} // namespace

Case random_case(std::uint32_t seed, Driver driver, const std::string& only_kind) {
    Draft draft(seed, driver);
    draft.cpp = driver == intel && !draft.one_in(4);
    draft.strict = draft.one_in(8);
    if (draft.cpp)
        draft.option("-cl-std=CLC++");
    if (draft.strict)
        draft.option("-Werror");
    // Not `include`: Oclgrind searches a folder of that name unasked.
    draft.folder("headers");

    std::string text;
    for (const Construct& construct : choose_constructs(draft, only_kind)) {
        draft.start(construct.kind);
        text += nested(draft, draft.numbered(construct.write(draft)));
        text += draft.pick({"", "\n", "// A remark.\n", "/* A remark\n   of two lines. */\n"});
    }
    draft.file(Case::main_file, text + probe_kernel(draft.result.probes.size()));
    draft.result.loads = choose_loads(draft);
    return draft.result;
}

} // namespace differential
