// Finds the include guards: the branches that a device reads at most once, since they set the macro that they
// test, and nothing unsets it.
#pragma once

#include "core/includes/include_graph.hpp"

namespace clembed::core {

struct Guard {
    std::string macro;
    unsigned flags = 0; ///< Those of a recipe's part.
};

class Guards {
public:
    explicit Guards(IncludeGraph& graph);

    /// The guard that encloses every token of the file, other than `#pragma once`. Null if there is none.
    const Guard* of_file(FileId file) const;
    /// The guard of the branch that this directive starts, unless it is the file's. Null if there is none.
    const Guard* of_branch(FileId file, std::size_t directive) const;

    /// Whether the macro can decide if an #include is reached.
    bool steers_includes(const std::string& macro) const { return steering_.count(macro) != 0; }

private:
    /// A branch, by the directive that starts it; or a whole file.
    using Stretch = std::pair<FileId, std::size_t>;

    struct Candidate {
        Guard guard;
        Stretch reads;                     ///< Another file, if all that it does is include that.
        const Directive* define = nullptr; ///< Null if only that file sets the macro.
    };

    void find_in_conditional(FileId file, std::size_t open);
    void find_steering_macros();
    void judge();
    bool wraps_its_header(const Candidate& candidate) const;

    IncludeGraph& graph_;
    std::map<Stretch, Candidate> candidates_;
    std::map<Stretch, Guard> guards_;
    MacroNames steering_;
};

} // namespace clembed::core
