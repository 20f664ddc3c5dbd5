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

// The driver has no include stack, unless it is given one in the notation of a preprocessor's output.
std::string level_mark(std::string_view name, bool entering) {
    return cat({"# 1 ", quoted_name(name), entering ? " 1\n" : " 2\n"});
}

} // namespace

std::string Flattener::own_macro(std::string_view purpose, FileId file) {
    return cat({"__clembed_", purpose, "_", decimal(files_.original(file))});
}

void Flattener::note_failure(const Failure& failure) {
    if (!frame_->certain.unconditional() || frame_->failure)
        return;
    if (open_parts_ == 0)
        fail_at(failure.name, failure.problem.line, failure.problem.message);
    frame_->failure = failure;
}

// Fails now if every device would fail, else leaves the failure to those that take this branch.
void Flattener::report(const Place& place, const Directive& directive, const std::string& message,
                       const std::string& with_folders) {
    note_failure({files_.name(place.file), {directive.line, message}});
    mark(place, directive.begin, directive.line);
    const std::string error = error_directive(message);
    frame_->out.insert(error, with_folders.empty() ? error : with_folders);
}

void Flattener::write_include(const Place& place, const Directive& directive) {
    if (frame_->certain.unreachable())
        return report(place, directive,
                      "clembed left out this #include, since the text above rules its branch out");
    const std::vector<IncludeChoice> choices = graph_.choices(place.file, directive);
    if (choices.size() == 1)
        return write_choice(place, directive, choices.front());
    frame_->out.lines("#if 0\n");
    open_block();
    for (const IncludeChoice& choice : choices) {
        frame_->out.lines(cat({"#elif ", choice.condition, "\n"}));
        start_branch({});
        write_choice(place, directive, choice);
    }
    frame_->out.lines("#endif\n");
    close_block();
}

void Flattener::write_choice(const Place& place, const Directive& directive, const IncludeChoice& choice) {
    if (choice.spelling.empty())
        return report(place, directive, "this #include does not expand to a header name");
    if (!choice.file)
        return report(place, directive,
                      cat({choice.spelling, " not found: ", files_.remedy(place.file, choice.spelling)}),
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
    if (frame_->certain.is_defined(own_macro("once", file)) ||
        (guard != nullptr && (guard->flags & guard_has_value) == 0 &&
         frame_->certain.is_defined(guard->macro)))
        return;
    const std::vector<FileId>& open_files = frame_->open_files;
    if (static_cast<std::size_t>(std::count(open_files.begin(), open_files.end(), file)) >=
        limits_.self_inclusion)
        return report(place, directive,
                      cat({choice.spelling, " includes itself more than ", decimal(limits_.self_inclusion),
                           " deep: it needs an include guard"}));
    if (depth_ >= limits_.depth)
        return report(place, directive,
                      cat({"includes are nested more than ", decimal(limits_.depth), " deep"}));
    if ((size_ >> 20) >= limits_.mebibytes || ++inclusions_ > limits_.inclusions)
        throw TooLarge{files_.name(place.file), directive.line};

    if (keeps_levels_)
        frame_->out.lines(level_mark(files_.name(file), true));
    enter(file, directive.keyword == "import" ? Inclusion::import : Inclusion::include);
    if (keeps_levels_)
        frame_->out.lines(level_mark(files_.name(place.file), false));
}

// A file's own guard makes `#pragma once` and #import needless.
void Flattener::enter(FileId file, Inclusion inclusion) {
    const ScannedFile& scanned = graph_.scanned(file);
    const PartKey key{file, no_directive, inclusion};
    if (const Guard* guard = guards_.of_file(file)) {
        const auto write = [&] {
            frame_->certain.set(guard->macro, {});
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
    Guard guard{own_macro(imports ? "read" : "once", file)};
    if (imports)
        frame_->out.lines(cat({"#define ", own_macro("once", file), "\n"}));
    const Directive* include = scanned.first(Directive::Kind::include);
    if (imports || include == nullptr || (once != nullptr && once < include))
        guard.flags |= guard_comes_first;
    const std::vector<FileId>& all = graph_.files();
    if (std::count_if(all.begin(), all.end(),
                      [&](FileId other) { return files_.original(other) == files_.original(file); }) == 1)
        guard.flags |= guard_proves_reading;

    const auto write = [&] {
        frame_->certain.set(guard.macro, {});
        write_once_only(file, inclusion);
    };
    const bool always_once = imports || (once != nullptr && once->depth == 0 && once->condition.empty());
    if (!always_once || scanned.unbalanced || !call(key, graph_.whole(file), guard, write))
        write_once_only(file, inclusion);
}

// An #import passes over a file that has been read, and an #include over one that is marked as once only.
void Flattener::write_once_only(FileId file, Inclusion inclusion) {
    const std::string macro = own_macro(inclusion == Inclusion::import ? "read" : "once", file);
    const std::size_t blocks = frame_->blocks.size();
    frame_->out.lines(cat({"#ifndef ", macro, "\n"}));
    open_block();
    frame_->blocks.back().conditions.reset();
    start_branch(unless_defined(macro));
    if (graph_.is_imported(file))
        frame_->out.lines(cat({"#define ", own_macro("read", file), "\n"}));
    write_file(file, inclusion);
    frame_->out.lines("#endif\n");
    if (frame_->blocks.size() > blocks)
        close_block();
}

// Returns false if the caller must write the range in place: a part that is entered again before it has set
// its guard would call itself without end.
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
    if (part.failure && (guard.flags & guard_proves_reading) != 0 && settings_.find(guard.macro) == nullptr)
        note_failure(*part.failure);
    frame_->certain.filter([&](const std::string& macro, const KnownMacro& state) {
        if (!graph_.macros().is_variable(macro))
            return state.defined;
        if (!part.changed)
            part.changed = graph_.changed_by(range);
        return part.changed->count(macro) == 0;
    });
    frame_->certain.set(guard.macro, {true, {}});
    return true;
}

} // namespace clembed::core
