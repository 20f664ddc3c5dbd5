#include "core/includes/flattener.hpp"
#include "core/includes/language_check.hpp"
#include "core/text/build_log.hpp"

#include <algorithm>
#include <utility>

namespace clembed::core {
namespace {

using DirectiveKind = Directive::Kind;

// Some compilers define an extension's macro when a #pragma enables it.
bool compiler_changes(std::string_view word) {
    return has_word("__LINE__ __COUNTER__ __INCLUDE_LEVEL__", word) || starts_with(word, "__has_") ||
           starts_with(word, "cl_");
}

} // namespace

Flattener::Flattener(SourceFiles& files, IncludeGraph& graph, const Settings& settings,
                     const FlattenLimits& limits)
    : files_(files), graph_(graph), settings_(settings), limits_(limits), guards_(graph),
      keeps_levels_(graph.mentions("LEVEL__") || graph.mentions("__INCLUDE_L") ||
                    graph.mentions("__BASE_FILE__")),
      sees_lines_(graph.mentions("__LINE__") || graph.mentions("__builtin_LINE")) {}

FlatSource Flattener::run(const std::vector<FileId>& roots) {
    const std::size_t part = recipe_.new_part();
    Frame frame{{recipe_, "", 0}};
    frame_ = &frame;
    if (const std::string check = language_check(files_, graph_); !check.empty())
        frame.out.lines(check);
    // A _Pragma stays in the text, where it is no longer in a header.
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

void Flattener::copy_to(Place& place, std::size_t offset) {
    frame_->out.copy(place.file, place.copied, offset);
    size_ += offset - place.copied;
    // The first line end may only continue a last line that ends in a backslash.
    if (offset == place.text.size() && offset != place.copied)
        frame_->out.insert("\n\n", "\n\n");
    place.copied = offset;
}

void Flattener::mark(const Place& place, std::size_t offset, std::size_t line) {
    if (const std::string lines = place.lines.mark(offset, line); !lines.empty())
        frame_->out.lines(lines);
    else
        frame_->out.mark(place.file, line);
}

// Whether the file's lines may move in the flattened text.
bool Flattener::is_edited(FileId file) {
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
    const ScannedFile& scanned = graph_.scanned(file);
    const std::string_view text = files_.text(file);
    const std::string name = files_.name(file);
    const UserLines& lines = user_lines_.try_emplace(file, scanned, text, name, sees_lines_).first->second;
    Place place{file,
                text,
                scanned.directives,
                lines,
                lines.needs_tracking() && is_edited(file),
                inclusion == Inclusion::root};
    result_.has_revised_meaning |= lines.needs_tracking() && sees_lines_;
    const bool is_quiet = !place.is_root && scanned.first(DirectiveKind::system_header) != nullptr;

    const std::string prologue =
        cat({is_quiet ? "#pragma clang diagnostic push\n" : "", place.tracks_lines ? lines.on_entry() : ""});
    const std::string epilogue =
        cat({is_quiet ? "#pragma clang diagnostic pop\n" : "", place.tracks_lines ? lines.on_exit() : ""});
    if (!prologue.empty())
        frame_->out.lines(prologue);
    frame_->out.mark(file, 1);
    frame_->open_files.push_back(file);
    ++depth_;
    write_directives(place, 0, scanned.directives.size());
    copy_to(place, text.size());
    --depth_;
    frame_->open_files.pop_back();
    if (!epilogue.empty())
        frame_->out.lines(epilogue);
}

void Flattener::write_directives(Place& place, std::size_t first, std::size_t last) {
    for (std::size_t i = first; i < last;) {
        write_directive(place, place.directives[i]);
        i = write_guarded_branch(place, i) ? place.directives[i].next : i + 1;
    }
}

bool Flattener::write_guarded_branch(Place& place, std::size_t index) {
    const Guard* guard = guards_.of_branch(place.file, index);
    if (guard == nullptr || frame_->certain.unreachable())
        return false;
    const Directive& start = place.directives[index];
    const std::size_t end = place.directives[start.next].begin;
    const auto write = [&] {
        Place inner = place;
        mark(inner, start.end, start.next_line);
        frame_->open_files.push_back(place.file);
        write_directives(inner, index + 1, start.next);
        copy_to(inner, end);
    };
    // The guard is set after the conditional whether or not the branch is taken, so the call stands outside
    // the branch's own scope.
    Block& block = frame_->blocks.back();
    const bool was_skippable = std::exchange(block.is_skippable, false);
    if (was_skippable)
        frame_->out.close();
    if (call({place.file, index, Inclusion::include}, {place.file, index + 1, start.next}, *guard, write)) {
        place.copied = end;
        mark(place, end, place.directives[start.next].line);
        return true;
    }
    if (was_skippable)
        frame_->out.open("");
    block.is_skippable = was_skippable;
    return false;
}

void Flattener::write_directive(Place& place, const Directive& directive) {
    copy_to(place, directive.begin);
    if (directive.is_operator() || directive.kind == DirectiveKind::once ||
        (directive.kind == DirectiveKind::system_header && !place.is_root)) {
        write_pragma(place, directive);
    } else if (directive.kind == DirectiveKind::include) {
        write_include(place, directive);
    } else if (directive.kind == DirectiveKind::open_message) {
        // The flattened text is skipped in places where the file would not have been opened.
        const std::string message =
            replace_all(place.text.substr(directive.begin, directive.end - directive.begin), "*", " *");
        frame_->out.insert(message, message);
        place.copied = directive.end;
        return;
    } else {
        if (directive.kind == DirectiveKind::line && place.tracks_lines)
            frame_->out.lines(place.lines.before(directive));
        if (directive.keyword == "elif")
            keep_line_of_elif(place, directive);
        bool needs_mark = replace_has_includes(place, directive);
        copy_to(place, directive.end);
        needs_mark |= note_macro(directive);
        if (directive.kind == DirectiveKind::open) {
            open_block();
            start_branch(directive);
        } else if (directive.ends_branch()) {
            if (frame_->blocks.empty())
                return;
            // The compiler ignores the marks in a branch that it skips, so what follows needs one of its own.
            needs_mark |= frame_->out.edits() != frame_->blocks.back().edits_before;
            if (directive.starts_branch())
                start_branch(directive);
            else
                close_block();
        }
        if (!needs_mark)
            return;
    }
    place.copied = directive.end;
    mark(place, directive.end, directive.next_line);
}

// The compiler ignores the marks in a branch that it skips, so __LINE__ would be wrong in an #elif below one.
// Such an #elif becomes an #else, a mark and an #if.
void Flattener::keep_line_of_elif(Place& place, const Directive& directive) {
    if (!sees_lines_ || frame_->blocks.empty() || frame_->out.edits() == frame_->blocks.back().edits_before)
        return;
    const MacroNames line_macros = graph_.macros().leading_to({"__LINE__"});
    if (std::none_of(directive.arguments.begin(), directive.arguments.end(),
                     [&](const Token& token) { return line_macros.count(token.text) != 0; }))
        return;
    const std::size_t condition = directive.arguments.front().begin;
    frame_->out.lines("#else\n");
    mark(place, directive.begin,
         directive.line + count_lines(place.text.substr(directive.begin, condition - directive.begin)));
    frame_->out.lines("#if ");
    place.copied = condition;
    ++frame_->blocks.back().added_ifs;
    result_.has_revised_meaning = true;
}

// Writes what has the effect of a pragma that depends on the file that holds it.
void Flattener::write_pragma(Place& place, const Directive& directive) {
    const bool is_conditional = !directive.condition.empty();
    if (is_conditional) {
        frame_->out.lines(cat({"#if ", directive.condition, "\n"}));
        open_block();
        start_branch({});
    }
    if (directive.kind == DirectiveKind::push_or_pop) {
        note_macro(directive);
    } else if (directive.kind == DirectiveKind::system_header && !place.is_root) {
        frame_->out.lines("#pragma clang diagnostic ignored \"-Weverything\"\n");
    } else if (directive.kind == DirectiveKind::once && guards_.of_file(place.file) == nullptr) {
        frame_->out.lines(cat({"#define ", own_macro("once", place.file), "\n"}));
        frame_->certain.set(own_macro("once", place.file), {true, {}});
    }
    if (is_conditional) {
        frame_->out.lines("#endif\n");
        close_block();
    }
}

// Returns whether a replaced part held a line break.
bool Flattener::replace_has_includes(Place& place, const Directive& directive) {
    bool lost_lines = false;
    for (const Replacement& replacement : graph_.has_includes().replacements(place.file, directive)) {
        if (replacement.text != replacement.with_folders) {
            result_.misses_a_header = true;
            if (!settings_.folders.empty())
                fail_at(files_.name(place.file), directive.line,
                        "this __has_include would not search the folders of -I: leave out one of the two");
        }
        copy_to(place, replacement.begin);
        lost_lines |=
            count_lines(place.text.substr(replacement.begin, replacement.end - replacement.begin)) != 0;
        place.copied = replacement.end;
        frame_->out.insert(replacement.text, replacement.with_folders);
    }
    return lost_lines;
}

// Returns whether it wrote lines.
bool Flattener::note_macro(const Directive& directive) {
    if (!directive.changes_macro())
        return false;
    if (directive.kind != DirectiveKind::push_or_pop && guards_.steers_includes(directive.macro))
        frame_->certain.set(directive.macro, {directive.kind == DirectiveKind::define, directive.definition});
    else
        frame_->certain.forget(directive.macro);
    const std::string update = graph_.macros().marker_update(directive);
    if (!update.empty())
        frame_->out.lines(update);
    return !update.empty();
}

void Flattener::open_block() {
    frame_->certain.open();
    frame_->blocks.push_back({frame_->out.edits()});
}

// Headers that all put their includes under one `#ifdef GPU` would be copied along every path, unless the
// recipe can tell that it is the same condition.
void Flattener::start_branch(const Directive& condition) {
    Block& block = frame_->blocks.back();
    if (block.is_skippable)
        frame_->out.close();
    if (condition.keyword.empty())
        block.conditions.reset();
    if (block.conditions)
        block.conditions->append("#").append(condition.keyword).append(" ");
    for (const Token& token : condition.arguments) {
        if (compiler_changes(token.text) || graph_.macros().is_changed(token.text))
            block.conditions.reset();
        if (block.conditions)
            block.conditions->append(token.text).append(" ");
    }
    block.is_skippable = !frame_->certain.branch(condition);
    if (block.is_skippable)
        frame_->out.open(block.conditions.value_or(""));
}

void Flattener::close_block() {
    for (std::size_t i = 0; i < frame_->blocks.back().added_ifs; ++i)
        frame_->out.lines("#endif\n");
    if (frame_->blocks.back().is_skippable)
        frame_->out.close();
    frame_->blocks.pop_back();
    frame_->certain.close();
}

FlatSource flatten(SourceFiles& files, const std::vector<FileId>& roots, const Settings& settings,
                   const FlattenLimits& limits) {
    IncludeGraph graph(files, roots, settings);
    // Where no condition can be decided, each self-inclusion multiplies the text. Few files need two.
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
