#include "core/text/flatten.hpp"

#include "core/text/certainties.hpp"
#include "core/text/flat_text.hpp"
#include "core/text/reserved_names.hpp"

#include <algorithm>

namespace clembed::core {
namespace {

using Condition = Certainties::Condition;

std::string once_macro(FileId file) {
    return "__clembed_once_" + decimal(file);
}

class Flattener {
public:
    Flattener(SourceFiles& files, IncludeGraph& graph, const FlattenLimits& limits)
        : files_(files), graph_(graph), limits_(limits) {}

    std::string run(const std::vector<FileId>& roots, const Settings& settings) {
        for (const Definition& definition : settings.definitions) {
            if (goes_to_driver(definition))
                continue;
            if (definition.undefined || is_reserved(definition.name))
                out_.lines({"#undef ", definition.name, "\n"});
            if (!definition.undefined)
                out_.lines({"#define ", definition.name, definition.parameters, " ", definition.value, "\n"});
        }
        // Joined files are one text, so a conditional may start in one and end in the next.
        for (const FileId root : roots) {
            if (const ScannedFile& scanned = graph_.scanned(root); scanned.ends_in_comment)
                fail_at(files_.name(root), scanned.problem_line, scanned.problem);
            if (!leave_out(root))
                write_file(root);
        }
        return out_.take();
    }

private:
    // A file that is being copied.
    struct Place {
        FileId file;
        std::string_view text;
        std::string name;
        std::size_t copied = 0;
        std::size_t line_shift = 0; ///< From the user's own #line; wraps around.
    };

    // One of the user's conditionals, between its #if and its #endif.
    struct Block {
        std::size_t start;          ///< Its offset in out_.
        const Directive* condition; ///< Null after the first branch.
    };

    // Fails now if every device would fail, else leaves the failure to those that take this branch.
    void report(std::string_view name, std::size_t line, std::string_view message) {
        if (certain_.unconditional())
            fail_at(name, line, message);
        out_.mark(line, name);
        out_.lines({"#error ", replace_all(replace_all(message, "/*", "/ *"), "\\", "/"), "\n"});
    }

    void resume_after(const Place& place, const Directive& directive) {
        out_.mark(directive.next_line + place.line_shift, place.name);
    }

    void copy_to(Place& place, std::size_t offset) {
        out_.append(place.text.substr(place.copied, offset - place.copied));
        // The first line end may only continue a last line that ends in a backslash.
        if (offset == place.text.size() && offset != place.copied)
            out_.append("\n\n");
        place.copied = offset;
    }

    void drop(Place& place, const Directive& first, const Directive& last) {
        copy_to(place, first.begin);
        place.copied = last.end;
    }

    // A driver that predefines a header's guard would make a certainty false. That must not go unnoticed.
    void write_assertion(const std::string& macro) {
        out_.lines({"#ifndef ", macro, "\n#error clembed left out a repeated header, but ", macro,
                    " is not defined: does the driver define an include guard?\n#endif\n"});
    }

    // Returns whether the file is certain to have no effect here.
    bool leave_out(FileId file) {
        const ScannedFile& scanned = graph_.scanned(file);
        const std::string macro = scanned.has_once ? once_macro(file) : scanned.file_guard;
        if (!certain_.is_defined(macro))
            return false;
        write_assertion(macro);
        return true;
    }

    void write_file(FileId file) {
        const ScannedFile& scanned = graph_.scanned(file);
        if (scanned.has_once) {
            out_.lines({"#ifndef ", once_macro(file), "\n"});
            certain_.open(scanned.always_once ? Condition::first_reading : Condition::unknown);
        }
        open_files_.push_back(file);
        Place place{file, files_.text(file), files_.name(file)};
        out_.mark(1, place.name);
        for (std::size_t i = 0; i < scanned.directives.size(); ++i)
            i = write_directive(place, scanned, i);
        copy_to(place, place.text.size());
        open_files_.pop_back();
        if (scanned.has_once) {
            out_.lines({"#endif\n"});
            certain_.close();
        }
    }

    // Returns the index of the last directive that it dealt with.
    std::size_t write_directive(Place& place, const ScannedFile& scanned, std::size_t index) {
        const Directive& directive = scanned.directives[index];
        if (directive.kind == Directive::Kind::include) {
            drop(place, directive, directive);
            write_include(place, directive);
        } else if (directive.kind == Directive::Kind::once) {
            drop(place, directive, directive);
            out_.lines({"#define ", once_macro(place.file), "\n"});
            certain_.define(once_macro(place.file), true);
        } else if (directive.close != 0 && certain_.is_defined(directive.macro)) {
            index = directive.close;
            drop(place, directive, scanned.directives[index]);
            write_assertion(directive.macro);
        } else {
            const bool lost_lines = resolve_has_includes(place, directive);
            copy_to(place, directive.end);
            if (!track(place, scanned, directive) && !lost_lines)
                return index;
        }
        resume_after(place, scanned.directives[index]);
        return index;
    }

    // Headers that all put their includes under one `#ifdef GPU` would otherwise be copied along every path.
    bool repeats_enclosing_condition(const Directive& directive) const {
        const Tokens& tokens = directive.arguments;
        const auto same_condition = [&](const Block& block) {
            const Directive* other = block.condition;
            return other != nullptr && other->keyword == directive.keyword &&
                   std::equal(tokens.begin(), tokens.end(), other->arguments.begin(), other->arguments.end(),
                              [](const Token& a, const Token& b) { return a.text == b.text; });
        };
        return std::count_if(blocks_.begin(), blocks_.end(), same_condition) != 0 &&
               std::count_if(tokens.begin(), tokens.end(),
                             [&](const Token& token) { return graph_.can_change(token.text); }) == 0;
    }

    void open_block(const ScannedFile& scanned, const Directive& directive) {
        const std::string& macro = directive.macro;
        const bool repeats = repeats_enclosing_condition(directive);
        blocks_.push_back({out_.size(), &directive});
        if (repeats)
            return certain_.open(Condition::holds);
        if (certain_.is_defined(macro))
            return certain_.open(directive.negated ? Condition::fails : Condition::holds);
        if (directive.close == 0 || !graph_.is_never_undefined(macro))
            return certain_.open(Condition::unknown);
        const bool only_here =
            macro == scanned.file_guard && graph_.has_one_definition(macro) && !is_device_macro(macro);
        certain_.open(only_here ? Condition::first_reading : Condition::unknown, macro);
    }

    // The compiler ignores the marks in a branch that it skips, so the next branch needs one of its own.
    bool end_branch(bool last) {
        if (blocks_.empty())
            return false;
        const bool needs_mark = out_.has_mark_after(blocks_.back().start);
        if (last) {
            certain_.close();
            blocks_.pop_back();
        } else {
            blocks_.back().condition = nullptr;
            certain_.branch();
        }
        return needs_mark;
    }

    // Notes what a copied directive changes. Returns whether a #line mark must follow it.
    bool track(Place& place, const ScannedFile& scanned, const Directive& directive) {
        switch (directive.kind) {
        case Directive::Kind::open: open_block(scanned, directive); return false;
        case Directive::Kind::branch: return end_branch(false);
        case Directive::Kind::close: return end_branch(true);
        case Directive::Kind::line:
            place.line_shift = leading_number(directive.arguments[0].text) - directive.next_line;
            if (directive.arguments.size() > 1)
                place.name = header_name(directive.arguments[1].text);
            return true;
        case Directive::Kind::define:
            certain_.define(directive.macro, graph_.is_never_undefined(directive.macro));
            break;
        case Directive::Kind::undef:
        case Directive::Kind::push_or_pop: certain_.undefine(directive.macro); break;
        default: return false;
        }
        const std::string update = graph_.marker_update(directive);
        out_.lines({update});
        return !update.empty();
    }

    // Returns whether a replaced part held a line break.
    bool resolve_has_includes(Place& place, const Directive& directive) {
        bool lost_lines = false;
        for (const HasInclude use : find_has_includes(directive)) {
            copy_to(place, directive.arguments[use.first].begin);
            const std::size_t end = directive.arguments[use.last].end;
            lost_lines |= contains(place.text.substr(place.copied, end - place.copied), "\n");
            place.copied = end;
            out_.append(cat({" ", graph_.value_of(place.file, directive, use), " "}));
        }
        return lost_lines;
    }

    void write_include(const Place& place, const Directive& directive) {
        if (certain_.unreachable())
            return report(place.name, directive.line + place.line_shift,
                          "clembed left out this #include, since a #define above rules its branch out");
        const std::vector<IncludeChoice> choices = graph_.choices(place.file, directive);
        if (choices.size() == 1)
            return write_choice(place, directive, choices.front());
        out_.lines({"#if 0\n"});
        certain_.open(Condition::unknown);
        for (const IncludeChoice& choice : choices) {
            out_.lines({"#elif ", choice.condition, "\n"});
            certain_.branch();
            write_choice(place, directive, choice);
        }
        out_.lines({"#endif\n"});
        certain_.close();
    }

    void write_choice(const Place& place, const Directive& directive, const IncludeChoice& choice) {
        const std::size_t line = directive.line + place.line_shift;
        if (choice.spelling.empty())
            return report(place.name, line, "this #include does not expand to a header name");
        if (!choice.file)
            return report(place.name, line,
                          cat({choice.spelling, " not found: add its folder to INCLUDE_DIRECTORIES"}));

        const FileId file = *choice.file;
        if (const ScannedFile& scanned = graph_.scanned(file); !scanned.problem.empty())
            return report(files_.name(file), scanned.problem_line, scanned.problem);
        if (leave_out(file))
            return;
        if (static_cast<std::size_t>(std::count(open_files_.begin(), open_files_.end(), file)) >=
            limits_.self_inclusion)
            return report(place.name, line,
                          cat({choice.spelling, " includes itself more than ",
                               decimal(limits_.self_inclusion), " deep: it needs an include guard"}));
        if (open_files_.size() >= limits_.depth)
            return report(place.name, line,
                          cat({"includes are nested more than ", decimal(limits_.depth), " deep"}));
        if ((out_.size() >> 20) >= limits_.mebibytes || ++inclusions_ > limits_.inclusions)
            fail_at(place.name, line,
                    cat({"the includes expand to more than ", decimal(limits_.mebibytes), " MiB or ",
                         decimal(limits_.inclusions), " files: ", choice.spelling,
                         " may need an include guard, or a first #include outside every #if"}));
        write_file(file);
    }

    SourceFiles& files_;
    IncludeGraph& graph_;
    FlattenLimits limits_;
    FlatText out_{"<definitions>"};
    Certainties certain_;
    std::vector<Block> blocks_;
    std::vector<FileId> open_files_;
    std::size_t inclusions_ = 0;
};

} // namespace

FlatSource flatten(SourceFiles& files, const std::vector<FileId>& roots, const Settings& settings,
                   const FlattenLimits& limits) {
    IncludeGraph graph(files, roots, settings);
    return {Flattener(files, graph, limits).run(roots, settings), graph.include_macros()};
}

} // namespace clembed::core
