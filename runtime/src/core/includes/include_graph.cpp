#include "core/includes/include_graph.hpp"

#include "core/includes/pragma_operators.hpp"

#include <algorithm>

namespace clembed::core {

IncludeGraph::IncludeGraph(SourceFiles& files, const std::vector<FileId>& roots, const Settings& settings)
    : files_(files), settings_(settings), language_(BuildOptions(compile_options(settings)).language()),
      macros_(settings), has_includes_(files, macros_, settings) {
    for (const FileId root : roots)
        add_file(root);

    // Repeat until no file is added: a new file can define a macro that gives an earlier `#include MACRO`
    // another header.
    for (std::size_t known = 0; known != order_.size();) {
        known = order_.size();
        for (std::size_t i = 0; i < order_.size(); ++i) // NOLINT(modernize-loop-convert): it grows
            follow_includes(order_[i]);
    }
    if (mentions("_Pragma"))
        add_pragma_operators();
}

void IncludeGraph::add_file(FileId file) {
    scanned_.resize(std::max(scanned_.size(), file + 1));
    if (scanned_[file])
        return;
    order_.push_back(file);
    for (const Directive& directive :
         scanned_[file].emplace(scan_directives(files_.text(file), language_)).directives) {
        macros_.add(directive);
        has_includes_.add(file, directive);
    }
}

void IncludeGraph::follow_includes(FileId file) {
    for (const Directive& directive : scanned(file).directives) {
        // Only for the side effects: it searches for the headers, and notes which macros it looks up.
        has_includes_.replacements(file, directive);
        if (directive.kind != Directive::Kind::include)
            continue;
        for (const IncludeChoice& choice : choices(file, directive)) {
            if (!choice.file)
                continue;
            add_file(*choice.file);
            if (directive.keyword == "import")
                imported_.insert(files_.original(*choice.file));
        }
    }
}

void IncludeGraph::add_pragma_operators() {
    PragmaOperators operators(macros_);
    for (const FileId id : order_) {
        ScannedFile& file = *scanned_[id];
        has_pragma_operators_ |= operators.add_directives(files_.text(id), files_.name(id), language_, file);
        for (const Directive& directive : file.directives)
            if (directive.is_operator())
                macros_.add(directive);
    }
}

std::vector<IncludeChoice> IncludeGraph::choices(FileId file, const Directive& include) {
    if (include.arguments.size() == 1 && include.arguments[0].is("__FILE__"))
        return {{"", "__FILE__", file}};
    std::vector<IncludeChoice> result;
    const Strings conditions = macros_.for_each_combination(
        [&](const MacroLookup& lookup) {
            IncludeChoice& choice = result.emplace_back();
            choice.spelling = expand_header_name(include.arguments, lookup);
            if (!choice.spelling.empty())
                choice.file =
                    files_.find(file, (include.keyword == "include_next" ? "next" : "") + choice.spelling);
        },
        files_.name(file), include.line);
    for (std::size_t i = 0; i < result.size(); ++i)
        result[i].condition = conditions[i];
    return result;
}

MacroNames IncludeGraph::changed_by(DirectiveRange range) {
    MacroNames changed;
    std::set<FileId> seen;
    for (std::vector<DirectiveRange> pending{range}; !pending.empty();) {
        range = pending.back();
        pending.pop_back();
        for (std::size_t i = range.first; i < range.last; ++i) {
            const Directive& directive = scanned(range.file).directives[i];
            if (directive.changes_macro() && macros_.is_variable(directive.macro))
                changed.insert(directive.macro);
            if (directive.kind == Directive::Kind::include)
                for (const IncludeChoice& choice : choices(range.file, directive))
                    if (choice.file && seen.insert(*choice.file).second)
                        pending.push_back(whole(*choice.file));
        }
    }
    return changed;
}

bool IncludeGraph::mentions(std::string_view part) const {
    return std::any_of(order_.begin(), order_.end(),
                       [&](FileId file) { return contains(files_.text(file), part); }) ||
           contains(join(to_arguments(settings_), " "), part);
}

} // namespace clembed::core
