#include "core/includes/flattener.hpp"
#include "core/includes/language_check.hpp"
#include "core/text/build_log.hpp"

#include <algorithm>
#include <utility>

namespace clembed::core {
namespace {

using DirectiveKind = Directive::Kind;

// Whether the word can change its value with no #define or #undef. An extension's macro can: some compilers
// define it when a #pragma enables the extension.
bool changes_without_a_directive(std::string_view word) {
    return has_word("__LINE__ __COUNTER__ __INCLUDE_LEVEL__", word) || starts_with(word, "__has_") ||
           starts_with(word, "cl_");
}

} // namespace

Flattener::Flattener(SourceFiles& files, IncludeGraph& graph, const Settings& settings,
                     const FlattenLimits& limits)
    : files_(files), graph_(graph), settings_(settings), limits_(limits), guards_(graph),
      uses_include_level_(graph.mentions("LEVEL__") || graph.mentions("__INCLUDE_L") ||
                          graph.mentions("__BASE_FILE__")),
      uses_line_number_(graph.mentions("__LINE__") || graph.mentions("__builtin_LINE")) {}

FlatSource Flattener::run(const std::vector<FileId>& roots) {
    const std::size_t part = recipe_.new_part();
    Frame frame{{recipe_, "", 0}};
    frame_ = &frame;
    frame.out.lines(language_check(files_, graph_));
    // `_Pragma("once")` and the like are copied as they are, and Clang would warn that they are not in a
    // header.
    if (graph_.has_pragma_operators())
        frame.out.lines("#pragma clang diagnostic ignored \"-Wpragma-once-outside-header\"\n"
                        "#pragma clang diagnostic ignored \"-Wpragma-system-header-outside-header\"\n");
    // Joined files are one text, so a conditional may start in one and end in the next.
    for (const FileId root : roots) {
        if (const std::optional<SourceProblem>& problem = graph_.scanned(root).problem)
            fail_at(files_.name(root), problem->line, problem->message);
        enter(root, Inclusion::root);
    }
    recipe_.set_part(part, frame.out.finish());
    frame_ = nullptr;

    result_.recipe = recipe_.bytes();
    result_.include_macros = graph_.macros().looked_up();
    result_.has_revised_meaning |= graph_.has_pragma_operators() || graph_.has_includes().has_expanded() ||
                                   (graph_.files().size() > 1 && graph_.mentions("__INCLUDE_LEVEL__"));
    return std::move(result_);
}

void Flattener::copy_to(Cursor& cursor, std::size_t offset) {
    frame_->out.copy(cursor.file, cursor.copied, offset);
    size_ += offset - cursor.copied;
    // End the file's last line. That takes two line ends, since a final backslash would swallow the first.
    if (offset == cursor.text.size() && offset != cursor.copied)
        frame_->out.insert("\n\n", "\n\n");
    cursor.copied = offset;
}

// Writes a #line so that the next line is reported as `line` of the file. `offset` is where that line starts.
void Flattener::mark(const Cursor& cursor, std::size_t offset, std::size_t line) {
    if (const std::string lines = cursor.lines.mark(offset, line); !lines.empty())
        frame_->out.lines(lines);
    else
        frame_->out.mark(cursor.file, line);
}

// Whether flattening adds or removes lines inside the file, so that it needs marks after its first line.
bool Flattener::may_shift_lines(FileId file) {
    const std::vector<Directive>& directives = graph_.scanned(file).directives;
    for (std::size_t i = 0; i < directives.size(); ++i) {
        const Directive& directive = directives[i];
        if (directive.kind == DirectiveKind::include || directive.kind == DirectiveKind::once ||
            directive.kind == DirectiveKind::system_header || guards_.of_branch(file, i) != nullptr ||
            !graph_.macros().marker_update(directive).empty() ||
            !graph_.has_includes().replacements(file, directive).empty())
            return true;
    }
    return false;
}

void Flattener::write_file(FileId file, Inclusion inclusion) {
    result_.read_files.insert(file);
    const ScannedFile& scanned = graph_.scanned(file);
    const std::string_view text = files_.text(file);
    const std::string name = files_.name(file);
    const UserLines& lines =
        user_lines_.try_emplace(file, scanned, text, name, uses_line_number_).first->second;
    Cursor cursor{file,
                  text,
                  scanned.directives,
                  lines,
                  lines.needs_tracking() && may_shift_lines(file),
                  inclusion == Inclusion::root};
    result_.has_revised_meaning |= lines.needs_tracking() && uses_line_number_;
    const bool is_quiet = !cursor.is_root && scanned.first(DirectiveKind::system_header) != nullptr;

    frame_->out.lines(cat(
        {is_quiet ? "#pragma clang diagnostic push\n" : "", cursor.tracks_lines ? lines.on_entry() : ""}));
    frame_->out.mark(file, 1);
    frame_->open_files.push_back(file);
    ++depth_;
    write_directives(cursor, 0, scanned.directives.size());
    copy_to(cursor, text.size());
    --depth_;
    frame_->open_files.pop_back();
    frame_->out.lines(
        cat({is_quiet ? "#pragma clang diagnostic pop\n" : "", cursor.tracks_lines ? lines.on_exit() : ""}));
}

void Flattener::write_directives(Cursor& cursor, std::size_t first, std::size_t last) {
    for (std::size_t i = first; i < last;) {
        write_directive(cursor, cursor.directives[i]);
        i = write_guarded_branch(cursor, i) ? cursor.directives[i].next : i + 1;
    }
}

// If the directive at `index` starts a guarded branch, writes a call of that branch as a part, and returns
// true.
bool Flattener::write_guarded_branch(Cursor& cursor, std::size_t index) {
    const Guard* guard = guards_.of_branch(cursor.file, index);
    if (guard == nullptr || frame_->tracker.unreachable())
        return false;
    const Directive& start = cursor.directives[index];
    const std::size_t end = cursor.directives[start.next].begin;
    const auto write = [&] {
        Cursor inner = cursor;
        mark(inner, start.end, start.next_line);
        frame_->open_files.push_back(cursor.file);
        write_directives(inner, index + 1, start.next);
        copy_to(inner, end);
    };
    // After `#ifndef G`, `#define G`, `#endif`, G is set whether or not the branch was taken. A recipe
    // forgets the guards of a branch at its end, so end the recipe's branch before the call.
    Block& block = frame_->blocks.back();
    const bool was_skippable = std::exchange(block.is_skippable, false);
    if (was_skippable)
        frame_->out.close();
    if (call({cursor.file, index, Inclusion::include}, {cursor.file, index + 1, start.next}, *guard, write)) {
        cursor.copied = end;
        mark(cursor, end, cursor.directives[start.next].line);
        return true;
    }
    if (was_skippable)
        frame_->out.open("");
    block.is_skippable = was_skippable;
    return false;
}

void Flattener::write_directive(Cursor& cursor, const Directive& directive) {
    copy_to(cursor, directive.begin);
    if (directive.is_operator() || directive.kind == DirectiveKind::once ||
        (directive.kind == DirectiveKind::system_header && !cursor.is_root)) {
        write_pragma(cursor, directive);
    } else if (directive.kind == DirectiveKind::include) {
        write_include(cursor, directive);
    } else if (directive.kind == DirectiveKind::message_with_comment) {
        // A compiler never opens a header whose #include is skipped, but it does lex the copy here, and a
        // `/*` in a skipped #error starts a comment. So break up the `/*`.
        const std::string message =
            replace_all(cursor.text.substr(directive.begin, directive.end - directive.begin), "*", " *");
        frame_->out.insert(message, message);
        cursor.copied = directive.end;
        return;
    } else {
        if (directive.kind == DirectiveKind::line && cursor.tracks_lines)
            frame_->out.lines(cursor.lines.before(directive));
        if (directive.keyword == "elif")
            keep_line_of_elif(cursor, directive);
        bool needs_mark = replace_has_includes(cursor, directive);
        copy_to(cursor, directive.end);
        needs_mark |= track_macro(directive);
        if (directive.kind == DirectiveKind::open) {
            open_block();
            start_branch(directive);
        } else if (directive.ends_branch()) {
            if (frame_->blocks.empty())
                return;
            // If the conditional holds marks, the next line needs one too: a compiler that skips a branch
            // counts its lines, but ignores its marks.
            needs_mark |= frame_->out.edits() != frame_->blocks.back().edits_before;
            if (directive.starts_branch())
                start_branch(directive);
            else
                close_block();
        }
        if (!needs_mark)
            return;
    }
    cursor.copied = directive.end;
    mark(cursor, directive.end, directive.next_line);
}

// After a skipped branch that holds marks, the line number is wrong until the next mark. No mark can be put
// between that branch and an #elif, so an #elif that uses __LINE__ becomes an #else, a mark and an #if.
void Flattener::keep_line_of_elif(Cursor& cursor, const Directive& directive) {
    if (!uses_line_number_ || frame_->blocks.empty() ||
        frame_->out.edits() == frame_->blocks.back().edits_before)
        return;
    const MacroNames line_macros = graph_.macros().expanding_to({"__LINE__"});
    if (std::none_of(directive.arguments.begin(), directive.arguments.end(),
                     [&](const Token& token) { return line_macros.count(token.text) != 0; }))
        return;
    const std::size_t condition = directive.arguments.front().begin;
    frame_->out.lines("#else\n");
    mark(cursor, directive.begin,
         directive.line + count_lines(cursor.text.substr(directive.begin, condition - directive.begin)));
    frame_->out.lines("#if ");
    cursor.copied = condition;
    ++frame_->blocks.back().added_ifs;
    result_.has_revised_meaning = true;
}

// Handles `#pragma once` and `system_header`, which would apply to the whole flattened text, and the
// directives that stand for a _Pragma. `once` becomes a #define, and `system_header` turns the warnings off.
void Flattener::write_pragma(Cursor& cursor, const Directive& directive) {
    const bool is_conditional = !directive.condition.empty();
    if (is_conditional) {
        frame_->out.lines(cat({"#if ", directive.condition, "\n"}));
        open_block();
        start_branch({});
    }
    if (directive.kind == DirectiveKind::push_or_pop) {
        track_macro(directive);
    } else if (directive.kind == DirectiveKind::system_header && !cursor.is_root) {
        frame_->out.lines("#pragma clang diagnostic ignored \"-Weverything\"\n");
    } else if (directive.kind == DirectiveKind::once && guards_.of_file(cursor.file) == nullptr) {
        frame_->out.lines(cat({"#define ", file_macro("once", cursor.file), "\n"}));
        frame_->tracker.set(file_macro("once", cursor.file), {true, {}});
    }
    if (is_conditional) {
        frame_->out.lines("#endif\n");
        close_block();
    }
}

// Replaces each __has_include in the directive with its answer. Returns whether that removed a line break.
bool Flattener::replace_has_includes(Cursor& cursor, const Directive& directive) {
    bool lost_lines = false;
    for (const Replacement& replacement : graph_.has_includes().replacements(cursor.file, directive)) {
        if (replacement.text != replacement.with_folders) {
            result_.misses_a_header = true;
            if (!settings_.folders.empty())
                fail_at(files_.name(cursor.file), directive.line,
                        "this __has_include would not search the folders of -I: leave out one of the two");
        }
        copy_to(cursor, replacement.begin);
        lost_lines |=
            count_lines(cursor.text.substr(replacement.begin, replacement.end - replacement.begin)) != 0;
        cursor.copied = replacement.end;
        frame_->out.insert(replacement.text, replacement.with_folders);
    }
    return lost_lines;
}

// Tells the tracker of a #define, #undef, push_macro or pop_macro, and writes the update of its marker macro,
// if it has one. Returns whether it wrote lines.
bool Flattener::track_macro(const Directive& directive) {
    if (!directive.changes_macro())
        return false;
    if (directive.kind != DirectiveKind::push_or_pop && guards_.controls_includes(directive.macro))
        frame_->tracker.set(directive.macro, {directive.kind == DirectiveKind::define, directive.definition});
    else
        frame_->tracker.forget(directive.macro);
    const std::string update = graph_.macros().marker_update(directive);
    frame_->out.lines(update);
    return !update.empty();
}

void Flattener::open_block() {
    frame_->tracker.open();
    frame_->blocks.push_back({frame_->out.edits()});
}

// Gives the recipe the text of the branch's condition. If every header has its includes under `#ifdef GPU`,
// the recipe can then tell that the inner conditions always hold, and copies each header once, not once for
// each path to it.
void Flattener::start_branch(const Directive& condition) {
    Block& block = frame_->blocks.back();
    if (block.is_skippable)
        frame_->out.close();
    if (condition.keyword.empty())
        block.conditions.reset();
    if (block.conditions)
        block.conditions->append("#").append(condition.keyword).append(" ");
    for (const Token& token : condition.arguments) {
        if (changes_without_a_directive(token.text) || graph_.macros().is_changed(token.text))
            block.conditions.reset();
        if (block.conditions)
            block.conditions->append(token.text).append(" ");
    }
    block.is_skippable = !frame_->tracker.branch(condition);
    if (block.is_skippable)
        frame_->out.open(block.conditions.value_or(""));
}

void Flattener::close_block() {
    for (std::size_t i = 0; i < frame_->blocks.back().added_ifs; ++i)
        frame_->out.lines("#endif\n");
    if (frame_->blocks.back().is_skippable)
        frame_->out.close();
    frame_->blocks.pop_back();
    frame_->tracker.close();
}

FlatSource flatten(SourceFiles& files, const std::vector<FileId>& roots, const Settings& settings,
                   const FlattenLimits& limits) {
    IncludeGraph graph(files, roots, settings);
    // If the tracker cannot decide the conditions, a file that includes itself several times grows
    // exponentially with the allowed depth. Few files need a depth above 2, so halve it until the text fits.
    for (FlattenLimits tried = limits;; tried.self_inclusion /= 2) {
        try {
            FlatSource flat = Flattener(files, graph, settings, tried).run(roots);
            flat.text = follow_recipe(flat.recipe, files, settings, limits);
            return flat;
        } catch (const Flattener::TooLarge& place) {
            if (tried.self_inclusion < 4)
                fail_too_large(place.name, place.line, limits);
        }
    }
}

} // namespace clembed::core
