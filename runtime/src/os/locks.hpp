// Locks that survive a fork(). A child has only the thread that forked, so a plain mutex that another thread
// held at that moment would stay locked in the child for ever.
#pragma once

#include <mutex>

namespace clembed::detail {

/// The one lock for all data that the runtime's threads share. fork() waits for it, so the child's copy of
/// that data is whole. Hold it briefly: take no other lock under it, and call no driver.
[[nodiscard]] std::unique_lock<std::mutex> lock_shared_data();

/// Whether this process is a forked child. Only forks after the first lock_shared_data() are noticed.
bool is_forked_child();

/// A mutex for something slow, such as a call into a driver. fork() does not wait for it, since a driver may
/// fork during that call. A child gets it unlocked, even if the holder had not finished, so it must not
/// protect data.
class ForkSafeMutex {
public:
    [[nodiscard]] std::unique_lock<std::mutex> lock();

private:
    std::mutex mutex_;
    /// How many forks deep the process was that last took the mutex. If that differs from the current
    /// process, lock() resets the mutex.
    unsigned generation_ = 0;
};

} // namespace clembed::detail
