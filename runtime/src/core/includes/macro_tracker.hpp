// Follows a text from the top, and keeps what is known about macros on every device that reaches the current
// line. Below `#define N 2`, N is known. Below `#ifdef X`, `#define N 2`, `#endif` it is not, since the
// device decides X.
//
// This shows that no device takes some branches, so their includes can be left out. Without it, a file that
// includes itself under `#if N < 3` would be copied without end.
#pragma once

#include "core/text/conditions.hpp"

#include <functional>

namespace clembed::core {

class MacroTracker {
public:
    /// Whether the macro is sure to be defined here.
    bool is_defined(const std::string& macro) const;
    /// Whether every device reaches the current line.
    bool unconditional() const { return blocks_.empty() || blocks_.back().unconditional; }
    /// Whether no device reaches the current line.
    bool unreachable() const { return !here_; }

    void set(const std::string& macro, KnownMacro state);
    void forget(const std::string& macro);
    /// Keeps only the macros for which `keep` is true.
    void filter(const std::function<bool(const std::string&, const KnownMacro&)>& keep);

    /// For an #if, call open() and then branch(); for an #elif or #else, branch(); for an #endif, close().
    void open();
    /// Returns whether this branch is taken by every device that reaches the conditional.
    bool branch(const Directive& condition);
    void close();

private:
    /// The known macros at some line, or nullopt if no device reaches that line.
    using State = std::optional<KnownMacros>;

    /// An open conditional.
    struct Block {
        State untaken;  ///< The state of the devices that have taken none of its branches so far.
        State finished; ///< What is true at the end of every earlier branch.
        bool outer_unconditional;
        bool unconditional = false;
        bool may_be_taken = false; ///< Whether some device takes an earlier branch.
    };

    /// Keeps in `into` only what is true in both states.
    static void merge(State& into, State other);

    State here_ = KnownMacros();
    std::vector<Block> blocks_;
};

} // namespace clembed::core
