#include "core/includes/macro_tracker.hpp"

#include <iterator>
#include <utility>

namespace clembed::core {

bool MacroTracker::is_defined(const std::string& macro) const {
    return here_ && here_->count(macro) != 0 && here_->at(macro).defined;
}

void MacroTracker::set(const std::string& macro, KnownMacro state) {
    if (here_)
        (*here_)[macro] = state;
}

void MacroTracker::forget(const std::string& macro) {
    if (here_)
        here_->erase(macro);
}

void MacroTracker::filter(const std::function<bool(const std::string&, const KnownMacro&)>& keep) {
    if (!here_)
        return;
    for (auto macro = here_->begin(); macro != here_->end();)
        macro = keep(macro->first, macro->second) ? std::next(macro) : here_->erase(macro);
}

void MacroTracker::merge(State& into, State other) {
    if (!into || !other) {
        into = into ? std::move(into) : std::move(other);
        return;
    }
    for (auto macro = into->begin(); macro != into->end();) {
        const auto same = other->find(macro->first);
        if (same == other->end() || same->second.defined != macro->second.defined) {
            macro = into->erase(macro);
            continue;
        }
        if (same->second.definition != macro->second.definition)
            macro->second.definition = {};
        ++macro;
    }
}

void MacroTracker::open() {
    blocks_.push_back({std::exchange(here_, std::nullopt), std::nullopt, unconditional()});
}

bool MacroTracker::branch(const Directive& condition) {
    Block& block = blocks_.back();
    merge(block.finished, std::exchange(here_, std::nullopt));
    const std::optional<bool> taken = block.untaken ? evaluate(condition, *block.untaken) : false;
    if (!taken.has_value()) {
        // The device decides. Still, `#ifdef G` shows that G is defined in the branch, and not in later ones.
        here_ = block.untaken;
        if (!condition.macro.empty() && !condition.by_value) {
            set(condition.macro, {!condition.negated, {}});
            (*block.untaken)[condition.macro] = {condition.negated, {}};
        }
    } else if (*taken) {
        here_.swap(block.untaken);
    }
    const bool always = taken.value_or(false) && !block.may_be_taken;
    block.may_be_taken |= here_.has_value();
    block.unconditional = block.outer_unconditional && always;
    return always;
}

void MacroTracker::close() {
    merge(here_, std::move(blocks_.back().finished));
    merge(here_, std::move(blocks_.back().untaken));
    blocks_.pop_back();
}

} // namespace clembed::core
