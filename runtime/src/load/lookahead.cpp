#include "load/lookahead.hpp"

#include "load/load.hpp"

namespace clembed::detail {
namespace {

Unpacked unpack_first_choice(const Request& request, const Bundle& bundle, Unpacker& unpacker) {
    try {
        const BundleStore store(bundle, request.driver.identity());
        const Query query = program_query(request, store, request.driver.identity());
        Plan plan(query, {{&store}}, request.demand);
        const Candidate* first = plan.next();
        if (first != nullptr && first->origin != Origin::source)
            return {first->entry.metadata.data(), unpacker.unpack(first->entry)};
    } catch (const std::exception&) {
        // The load meets the same fault, and reports it.
    }
    return {};
}

} // namespace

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

Unpacked Lookahead::take(std::size_t index) {
    std::unique_lock lock(mutex_);
    taken_ = index;
    // Waking the thread costs this one a system call, so half of the ring is refilled at a time.
    if (index % (slots_.size() / 2) == 0)
        changed_.notify_one();
    changed_.wait(lock, [&] { return ready_ >= index; });
    return slots_[index % slots_.size()].blob;
}

void Lookahead::work() {
    std::unique_lock lock(mutex_);
    for (std::size_t index = 1; index < bundles_.size(); ++index) {
        changed_.wait(lock, [&] { return stopping_ || index < taken_ + slots_.size(); });
        if (stopping_)
            return;
        Slot& slot = slots_[index % slots_.size()];
        lock.unlock();
        slot.blob = unpack_first_choice(request_, *bundles_[index], slot.unpacker);
        lock.lock();
        ready_ = index;
        changed_.notify_one();
    }
}

} // namespace clembed::detail
