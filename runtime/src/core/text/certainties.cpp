#include "core/text/certainties.hpp"

namespace clembed::core {

void Certainties::define(const std::string& macro, bool for_good) {
    if (defined_.insert(macro).second)
        learned_.push_back({macro, for_good});
}

void Certainties::open(Condition condition, const std::string& guard) {
    blocks_.push_back({condition, guard, learned_.size(),
                       unconditional() && condition == Condition::first_reading,
                       unreachable() || condition == Condition::fails});
}

void Certainties::branch() {
    if (blocks_.empty())
        return;
    forget_block(false);
    const bool decided = blocks_.back().condition == Condition::holds;
    blocks_.pop_back();
    open(decided ? Condition::holds : Condition::unknown);
    blocks_.back().unreachable |= decided;
}

void Certainties::close() {
    if (blocks_.empty())
        return;
    const Condition condition = blocks_.back().condition;
    forget_block(condition == Condition::first_reading || (condition == Condition::holds && !unreachable()));
    const std::string guard = blocks_.back().guard;
    blocks_.pop_back();
    if (!guard.empty())
        define(guard, true);
}

void Certainties::forget_block(bool keep_lasting) {
    std::size_t kept = blocks_.back().learned_before;
    for (std::size_t i = kept; i < learned_.size(); ++i) {
        if (keep_lasting && learned_[i].for_good)
            learned_[kept++] = learned_[i];
        else
            defined_.erase(learned_[i].macro);
    }
    while (learned_.size() > kept)
        learned_.pop_back();
}

} // namespace clembed::core
