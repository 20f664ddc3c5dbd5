#include "core/includes/flattener.hpp"
#include "core/text/build_log.hpp"

#include <algorithm>
#include <utility>

namespace clembed::core {
namespace {

constexpr auto no_directive = static_cast<std::size_t>(-1);

Directive unless_defined(const std::string& macro) {
    Directive test;
    test.keyword = "ifndef";
    test.arguments = tokenize(macro);
    test.macro = macro;
    test.negated = true;
    return test;
}

// A GNU line marker, such as `# 1 "a.h" 1`. Its last number tells the compiler that a file is entered (1) or
// left (2), which keeps __INCLUDE_LEVEL__ right in a text without includes.
std::string level_mark(std::string_view name, bool entering) {
    return cat({"# 1 ", quoted_name(name), entering ? " 1\n" : " 2\n"});
}

} // namespace

// The name of a macro that records a fact about a file. `__clembed_once_3` is defined when file 3 has passed
// a `#pragma once` or an #import, and `__clembed_read_3` when it has been read at all.
std::string Flattener::file_macro(std::string_view purpose, FileId file) {
    return cat({"__clembed_", purpose, "_", decimal(files_.original(file))});
}

// Throws if every device would hit this failure. Inside a part, that depends on where the part is called, so
// the failure is kept for call() to judge.
void Flattener::note_failure(const Failure& failure) {
    if (!frame_->tracker.unconditional() || frame_->failure)
        return;
    if (open_parts_ == 0)
        fail_at(failure.name, failure.problem.line, failure.problem.message);
    frame_->failure = failure;
}

// Throws if every device reaches this directive. Otherwise writes an #error, for the devices that do.
// `with_folders`, unless empty, replaces that #error when the driver has -I folders to search.
void Flattener::report(const Cursor& cursor, const Directive& directive, const std::string& message,
                       const std::string& with_folders) {
    note_failure({files_.name(cursor.file), {directive.line, message}});
    mark(cursor, directive.begin, directive.line);
    const std::string error = error_directive(message);
    frame_->out.insert(error, with_folders.empty() ? error : with_folders);
}

void Flattener::write_include(const Cursor& cursor, const Directive& directive) {
    if (frame_->tracker.unreachable())
        return report(cursor, directive,
                      "clembed left out this #include, since the text above rules its branch out");
    const std::vector<IncludeChoice> choices = graph_.choices(cursor.file, directive);
    if (choices.size() == 1)
        return write_choice(cursor, directive, choices.front());
    frame_->out.lines("#if 0\n");
    open_block();
    for (const IncludeChoice& choice : choices) {
        frame_->out.lines(cat({"#elif ", choice.condition, "\n"}));
        start_branch({});
        write_choice(cursor, directive, choice);
    }
    frame_->out.lines("#endif\n");
    close_block();
}

void Flattener::write_choice(const Cursor& cursor, const Directive& directive, const IncludeChoice& choice) {
    if (choice.spelling.empty())
        return report(cursor, directive, "this #include does not expand to a header name");
    if (!choice.file)
        return report(cursor, directive,
                      cat({choice.spelling, " not found: ", files_.remedy(cursor.file, choice.spelling)}),
                      directive.keyword == "include_next"
                          ? ""
                          : cat({"#", directive.keyword, " ", choice.spelling, "\n"}));

    const FileId file = *choice.file;
    const ScannedFile& scanned = graph_.scanned(file);
    if (const std::optional<SourceProblem>& problem =
            scanned.problem ? scanned.problem : scanned.unbalanced) {
        note_failure({files_.name(file), *problem});
        return frame_->out.lines(line_mark(problem->line, files_.name(file)) +
                                 error_directive(problem->message));
    }
    const Guard* guard = guards_.of_file(file);
    if (frame_->tracker.is_defined(file_macro("once", file)) ||
        (guard != nullptr && (guard->flags & guard_has_value) == 0 &&
         frame_->tracker.is_defined(guard->macro)))
        return;
    const std::vector<FileId>& open_files = frame_->open_files;
    if (static_cast<std::size_t>(std::count(open_files.begin(), open_files.end(), file)) >=
        limits_.self_inclusion)
        return report(cursor, directive,
                      cat({choice.spelling, " includes itself more than ", decimal(limits_.self_inclusion),
                           " deep: it needs an include guard"}));
    if (depth_ >= limits_.depth)
        return report(cursor, directive,
                      cat({"includes are nested more than ", decimal(limits_.depth), " deep"}));
    if ((size_ >> 20) >= limits_.mebibytes || ++inclusions_ > limits_.inclusions)
        throw TooLarge{files_.name(cursor.file), directive.line};

    if (uses_include_level_)
        frame_->out.lines(level_mark(files_.name(file), true));
    enter(file, directive.keyword == "import" ? Inclusion::import : Inclusion::include);
    if (uses_include_level_)
        frame_->out.lines(level_mark(files_.name(cursor.file), false));
}

// Writes an included file or a root. A file that is read at most once, through an include guard, `#pragma
// once` or #import, becomes a part. If it has an include guard, the other two need no code.
void Flattener::enter(FileId file, Inclusion inclusion) {
    const ScannedFile& scanned = graph_.scanned(file);
    const PartKey key{file, no_directive, inclusion};
    if (const Guard* guard = guards_.of_file(file)) {
        const auto write = [&] {
            frame_->tracker.set(guard->macro, {});
            write_file(file, inclusion);
        };
        if (!call(key, graph_.whole(file), *guard, write))
            write_file(file, inclusion);
        return;
    }

    const Directive* once = scanned.first(Directive::Kind::once);
    if (once == nullptr && !graph_.is_imported(file))
        return write_file(file, inclusion);
    const bool imports = inclusion == Inclusion::import;
    Guard guard{file_macro(imports ? "read" : "once", file)};
    if (imports)
        frame_->out.lines(cat({"#define ", file_macro("once", file), "\n"}));
    const Directive* include = scanned.first(Directive::Kind::include);
    if (imports || include == nullptr || (once != nullptr && once < include))
        guard.flags |= guard_comes_first;
    const std::vector<FileId>& all = graph_.files();
    if (std::count_if(all.begin(), all.end(),
                      [&](FileId other) { return files_.original(other) == files_.original(file); }) == 1)
        guard.flags |= guard_implies_part_read;

    const auto write = [&] {
        frame_->tracker.set(guard.macro, {});
        write_once_only(file, inclusion);
    };
    const bool always_once = imports || (once != nullptr && once->depth == 0 && once->condition.empty());
    if (!always_once || scanned.unbalanced || !call(key, graph_.whole(file), guard, write))
        write_once_only(file, inclusion);
}

// Wraps the file in an #ifndef, so that an #import skips it if it has been read at all, and an #include skips
// it after a `#pragma once` or an #import.
void Flattener::write_once_only(FileId file, Inclusion inclusion) {
    const std::string macro = file_macro(inclusion == Inclusion::import ? "read" : "once", file);
    const std::size_t blocks = frame_->blocks.size();
    frame_->out.lines(cat({"#ifndef ", macro, "\n"}));
    open_block();
    frame_->blocks.back().conditions.reset();
    start_branch(unless_defined(macro));
    if (graph_.is_imported(file))
        frame_->out.lines(cat({"#define ", file_macro("read", file), "\n"}));
    write_file(file, inclusion);
    frame_->out.lines("#endif\n");
    if (frame_->blocks.size() > blocks)
        close_block();
}

// Writes a call of a part. The first time, `write` writes the part itself. Returns false if the caller must
// copy `range` directly: when parts are nested too deep, or when a part is reached from inside itself before
// it has set its guard, and would call itself without end.
bool Flattener::call(PartKey key, DirectiveRange range, const Guard& guard,
                     const std::function<void()>& write) {
    if (open_parts_ >= 2 * limits_.depth + 1)
        return false;
    const auto [found, is_new] = parts_.try_emplace(key);
    Part& part = found->second;
    if (is_new) {
        part.number = recipe_.new_part();
        Frame frame{{recipe_, guard.macro, guard.flags}};
        Frame* const caller = std::exchange(frame_, &frame);
        ++open_parts_;
        write();
        --open_parts_;
        frame_ = caller;
        recipe_.set_part(part.number, frame.out.finish());
        part.failure = frame.failure;
        part.is_finished = true;
    } else if (!part.is_finished && (guard.flags & guard_comes_first) == 0) {
        return false;
    }

    frame_->out.call(part.number);
    if (part.failure && (guard.flags & guard_implies_part_read) != 0 &&
        settings_.find(guard.macro) == nullptr)
        note_failure(*part.failure);
    // Forget the macros that the part may change.
    frame_->tracker.filter([&](const std::string& macro, const KnownMacro& state) {
        if (!graph_.macros().is_variable(macro))
            return state.defined;
        if (!part.changed)
            part.changed = graph_.changed_by(range);
        return part.changed->count(macro) == 0;
    });
    frame_->tracker.set(guard.macro, {true, {}});
    return true;
}

} // namespace clembed::core
