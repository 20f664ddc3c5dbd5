// Finds the include guards. A branch is guarded if a device reads it at most once: it defines the macro that
// it tests, as in `#ifndef G`, `#define G`, and no file undefines that macro. It may be a whole file, or a
// piece of one.
#pragma once

#include "core/includes/include_graph.hpp"

namespace clembed::core {

struct Guard {
    std::string macro;
    unsigned flags = 0; ///< The `guard_*` flags of core/text/recipe.hpp.
};

class Guards {
public:
    explicit Guards(IncludeGraph& graph);

    /// The guard that encloses every token of the file, other than `#pragma once`. Null if there is none.
    const Guard* of_file(FileId file) const;
    /// The guard of the branch that starts at this directive. Null if it has none, or is the whole file.
    const Guard* of_branch(FileId file, std::size_t directive) const;

    /// Whether a condition around some #include depends on the macro, directly or through other macros.
    bool controls_includes(const std::string& macro) const { return controlling_.count(macro) != 0; }

private:
    /// A file and the index of the directive that starts a branch of it, or `whole_file`.
    using Region = std::pair<FileId, std::size_t>;

    /// A branch that looks guarded. accept_candidates() decides, when those of all files are known.
    struct Candidate {
        Guard guard;
        /// What is read under the guard: the branch itself, or its header if the branch has no directives but
        /// that #include and the #define.
        Region reads;
        /// The branch's #define of the guard. Null if it leaves that to the header.
        const Directive* define = nullptr;
    };

    void find_in_conditional(FileId file, std::size_t open);
    void find_controlling_macros();
    void accept_candidates();
    bool wraps_its_header(const Candidate& candidate) const;

    IncludeGraph& graph_;
    std::map<Region, Candidate> candidates_;
    std::map<Region, Guard> guards_;
    MacroNames controlling_;
};

} // namespace clembed::core
