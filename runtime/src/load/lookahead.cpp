#include "load/lookahead.hpp"

namespace clembed::detail {

Lookahead::Lookahead(const Request& request, const std::vector<const Bundle*>& bundles)
    : request_(request), bundles_(bundles), thread_([this] { work(); }) {}

Lookahead::~Lookahead() {
    {
        const std::lock_guard lock(mutex_);
        stopping_ = true;
    }
    changed_.notify_one();
    thread_.join();
}

Loading* Lookahead::take(std::size_t index) {
    if (index == 0)
        return nullptr;
    std::unique_lock lock(mutex_);
    taken_ = index;
    // Waking the other thread costs a system call, so it is woken only when half of the slots are free.
    if (index % (slots_.size() / 2) == 0)
        changed_.notify_one();
    if (index == unclaimed_) {
        ++unclaimed_;
        return nullptr;
    }
    changed_.wait(lock, [&] { return ready_ >= index; });
    std::optional<Loading>& loading = slots_[index % slots_.size()].loading;
    return loading ? &*loading : nullptr;
}

void Lookahead::work() {
    Unpacker unpacker;
    std::unique_lock lock(mutex_);
    for (;;) {
        changed_.wait(lock, [&] { return stopping_ || unclaimed_ < taken_ + slots_.size(); });
        if (stopping_ || unclaimed_ == bundles_.size())
            return;
        const std::size_t index = unclaimed_++;
        lock.unlock();
        fill(slots_[index % slots_.size()], *bundles_[index], unpacker);
        lock.lock();
        ready_ = index;
        changed_.notify_one();
    }
}

void Lookahead::fill(Slot& slot, const Bundle& bundle, Unpacker& unpacker) const {
    try {
        slot.loading.emplace(request_, bundle).unpack_first_choice(unpacker);
        unpacker.swap_buffers(slot.buffer);
    } catch (const std::exception&) {
        // The calling thread then begins this load itself, meets the same error, and reports it.
        slot.loading.reset();
    }
}

} // namespace clembed::detail
