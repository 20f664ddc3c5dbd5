#include "system/cleanup.hpp"

#include <list>
#include <mutex>
#include <utility>

namespace clembed::generator {
namespace {

struct PendingCleanups {
    std::mutex mutex;
    std::list<const Cleanup*> newest_first;
};

// Never destroyed, since an interruption can come while the process exits.
PendingCleanups& pending_cleanups() {
    static auto* const pending = new PendingCleanups;
    return *pending;
}

} // namespace

Cleanup::Cleanup(std::function<void()> action) : action_(std::move(action)) {
    const std::lock_guard lock(pending_cleanups().mutex);
    pending_cleanups().newest_first.push_front(this);
}

Cleanup::~Cleanup() {
    const std::lock_guard lock(pending_cleanups().mutex);
    action_();
    pending_cleanups().newest_first.remove(this);
}

void Cleanup::run_all_and_freeze() {
    pending_cleanups().mutex.lock();
    for (const Cleanup* cleanup : pending_cleanups().newest_first)
        cleanup->action_();
}

} // namespace clembed::generator
