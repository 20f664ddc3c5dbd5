// What the text above a place has settled about macros, whichever branches a device takes.
//
// An #include in a branch that no device takes can be left out. That ends the recursion of a file that
// includes itself once for each type.
#pragma once

#include "core/text/conditions.hpp"

#include <functional>

namespace clembed::core {

class Certainties {
public:
    bool is_defined(const std::string& macro) const;
    /// Whether every device reads this place.
    bool unconditional() const { return blocks_.empty() || blocks_.back().unconditional; }
    /// Whether no device does.
    bool unreachable() const { return !here_; }

    void set(const std::string& macro, KnownMacro state);
    void forget(const std::string& macro);
    /// Keeps only the macros for which `keep` is true.
    void filter(const std::function<bool(const std::string&, const KnownMacro&)>& keep);

    /// Starts a conditional. Each branch of it, the first too, starts with branch().
    void open();
    /// Returns whether every device that reads the conditional takes this branch.
    bool branch(const Directive& condition);
    void close();

private:
    /// Nothing where no device gets.
    using State = std::optional<KnownMacros>;

    struct Block {
        State untaken;  ///< For a device that has taken no branch so far.
        State finished; ///< What the ends of the earlier branches have in common.
        bool outer_unconditional;
        bool unconditional = false;
        bool may_be_taken = false; ///< Whether some device takes an earlier branch.
    };

    static void merge(State& into, State other);

    State here_ = KnownMacros();
    std::vector<Block> blocks_;
};

} // namespace clembed::core
