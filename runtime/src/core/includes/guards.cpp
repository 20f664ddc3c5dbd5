#include "core/includes/guards.hpp"

#include "core/model/standard_macros.hpp"
#include "core/text/recipe.hpp"
#include "core/text/reserved_names.hpp"

#include <algorithm>
#include <utility>

namespace clembed::core {
namespace {

using Kind = Directive::Kind;

constexpr auto whole_file = static_cast<std::size_t>(-1);

// Whether the branch is the whole file: outside it there is only `#pragma once`, and the #if, #else and
// #endif of its own conditional, which starts at `open`.
bool encloses_file(const ScannedFile& file, std::size_t open, std::size_t branch) {
    const std::vector<Directive>& directives = file.directives;
    const std::size_t end = directives[branch].next;
    std::size_t own = open;
    for (std::size_t i = 0; i < directives.size(); i = i == branch ? end : i + 1) {
        if ((directives[i].follows_code && i != end) || (i != own && directives[i].kind != Kind::once))
            return false;
        own = i == own ? directives[i].next : own;
    }
    return !file.ends_in_code;
}

// The #define of `macro`, if that is the file's first directive, other than `#pragma once`.
const Directive* opening_define(const ScannedFile& file, const std::string& macro) {
    for (const Directive& directive : file.directives)
        if (directive.kind != Kind::once)
            return directive.kind == Kind::define && directive.macro == macro ? &directive : nullptr;
    return nullptr;
}

// Whether it is `#define G 1`, or, unless `needs_value`, a plain `#define G`.
bool defines_as_flag(const Directive& define, bool needs_value) {
    const Tokens tokens = tokenize(define.definition);
    return tokens.size() == 1 ? !needs_value : tokens.size() == 2 && tokens[1].is("1");
}

// Whether a driver may predefine the macro. `#ifndef M_PI_F`, `#define M_PI_F ...` looks like a guard, but on
// most drivers the macro is set although the branch was never read.
bool driver_may_define(const Directive& define) {
    return is_device_macro(define.macro) || (is_reserved(define.macro) && !defines_as_flag(define, false)) ||
           is_standard_macro(define.macro);
}

} // namespace

Guards::Guards(IncludeGraph& graph) : graph_(graph) {
    for (const FileId file : graph.files())
        for (std::size_t i = 0; i < graph.scanned(file).directives.size(); ++i)
            if (graph.scanned(file).directives[i].kind == Kind::open)
                find_in_conditional(file, i);
    accept_candidates();
    find_controlling_macros();
}

// Adds a candidate if the conditional tests one macro, and the branch for "not set" defines it or only
// includes a header.
void Guards::find_in_conditional(FileId file, std::size_t open) {
    const ScannedFile& scanned = graph_.scanned(file);
    const std::vector<Directive>& directives = scanned.directives;
    const Directive& test = directives[open];
    if (test.macro.empty() || test.next == 0 || !graph_.macros().is_never_undefined(test.macro) ||
        (test.by_value && graph_.macros().is_variable(test.macro)))
        return;
    const std::size_t branch = test.negated ? open : test.next;
    const std::size_t end = directives[branch].next;
    if (end == 0 || (branch != open && directives[branch].keyword != "else"))
        return;

    Candidate candidate{{test.macro, test.by_value ? guard_has_value : 0U}, {file, branch}};
    std::vector<const Directive*> includes;
    bool has_code = directives[end].follows_code;
    for (std::size_t i = branch + 1; i < end; ++i) {
        const Directive& directive = directives[i];
        has_code |= directive.follows_code;
        if (directive.kind == Kind::include)
            includes.push_back(&directive);
        if (directive.kind == Kind::define && directive.macro == test.macro && candidate.define == nullptr &&
            directive.depth == test.depth + 1 && (!test.by_value || defines_as_flag(directive, true))) {
            candidate.define = &directive;
            candidate.guard.flags |= includes.empty() ? guard_comes_first : 0U;
        }
    }

    if (includes.size() == 1 && end - branch == (candidate.define != nullptr ? 3 : 2)) {
        const std::vector<IncludeChoice> choices = graph_.choices(file, *includes.front());
        if (choices.size() == 1 && choices.front().file)
            candidate.reads = {*choices.front().file, whole_file};
    }
    // A file with a guard loses its `#pragma once`. That is safe only if the guard is set before the first
    // #include, so that it stops a cycle of includes as the pragma would.
    const bool replaces_once = (candidate.guard.flags & guard_comes_first) != 0 ||
                               (scanned.first(Kind::once) == nullptr && !graph_.is_imported(file));
    if (candidate.define != nullptr && replaces_once && encloses_file(scanned, open, branch)) {
        candidate.reads = {file, whole_file};
        candidates_[candidate.reads] = candidate;
    } else if (candidate.define != nullptr ? has_code || !includes.empty()
                                           : candidate.reads.second == whole_file) {
        candidates_[{file, branch}] = candidate;
    }
}

// Whether the branch only includes a header that is sure to define the same guard: `#ifndef A_H`, `#include
// "a.h"`, `#endif`.
bool Guards::wraps_its_header(const Candidate& candidate) const {
    const Guard& guard = candidate.guard;
    if (const auto header = candidates_.find(candidate.reads); header != candidates_.end())
        return header->second.guard.macro == guard.macro &&
               ((header->second.guard.flags ^ guard.flags) & guard_has_value) == 0;
    return candidate.define == nullptr && (guard.flags & guard_has_value) == 0 &&
           opening_define(graph_.scanned(candidate.reads.first), guard.macro) != nullptr;
}

// Turns the candidates into guards. A guard gets `guard_implies_part_read` if every #define of its macro
// belongs to the same region.
void Guards::accept_candidates() {
    // For each macro: the regions that it guards, and how many of its #define directives those hold.
    std::map<std::string, std::pair<std::set<Region>, std::size_t>> readings;
    for (const auto& [region, candidate] : candidates_) {
        if (candidate.define == nullptr || driver_may_define(*candidate.define))
            continue;
        auto& [read, defines] = readings[candidate.guard.macro];
        // In `#ifndef A_H`, `#define A_H`, `#include "a.h"`, the body of a.h is skipped, since its guard is
        // set already. So this branch does not count as reading a.h.
        const bool is_blocked =
            (candidate.guard.flags & guard_comes_first) != 0 && wraps_its_header(candidate);
        read.insert(is_blocked ? region : candidate.reads);
        ++defines;
    }
    for (const auto& [region, candidate] : candidates_) {
        if (candidate.define == nullptr && !wraps_its_header(candidate))
            continue;
        Guard& guard = guards_[region] = candidate.guard;
        const auto& [read, defines] = readings[guard.macro];
        const std::size_t count = graph_.macros().count(guard.macro);
        const Directive* define = opening_define(graph_.scanned(candidate.reads.first), guard.macro);
        if ((read.size() == 1 && defines == count) ||
            (candidate.define == nullptr && count == 1 && define != nullptr && !driver_may_define(*define)))
            guard.flags |= guard_implies_part_read;
    }
}

void Guards::find_controlling_macros() {
    for (const FileId file : graph_.files()) {
        // The #if and #elif directives of the open conditionals, outermost first. The words of the first
        // `noted` of them are in controlling_ already.
        std::vector<const Directive*> conditions;
        std::size_t noted = 0;
        for (const Directive& directive : graph_.scanned(file).directives) {
            if (directive.starts_branch())
                conditions.push_back(&directive);
            while (directive.kind == Kind::close && !conditions.empty() &&
                   conditions.back()->depth >= directive.depth)
                conditions.pop_back();
            noted = std::min(noted, conditions.size());
            for (; directive.kind == Kind::include && noted < conditions.size(); ++noted)
                for (const Token& token : conditions[noted]->arguments)
                    controlling_.insert(token.text);
        }
    }
    controlling_ = graph_.macros().expanded_from(std::move(controlling_));
}

const Guard* Guards::of_file(FileId file) const {
    return of_branch(file, whole_file);
}

const Guard* Guards::of_branch(FileId file, std::size_t directive) const {
    const auto found = guards_.find({file, directive});
    return found == guards_.end() ? nullptr : &found->second;
}

} // namespace clembed::core
