// Locks that survive a fork(). A child has only the thread that forked, so a plain mutex that another thread
// held at that moment would stay locked in the child for ever.
#pragma once

#include <mutex>

namespace clembed::detail {

/// The one lock for all data that the runtime's threads share. fork() waits for it, so the child's copy of
/// that data is whole. Hold it briefly: take no other lock under it, and call no driver.
[[nodiscard]] std::unique_lock<std::mutex> lock_shared_data();

/// Whether this process is a fork of one that had taken that lock before.
bool is_forked_child();

/// Makes threads take turns at something slow, such as a driver's call. fork() does not wait for it, since
/// drivers fork too. In the child it is free, so it must not guard data.
class Turn {
public:
    [[nodiscard]] std::unique_lock<std::mutex> take();

private:
    std::mutex mutex_;
    unsigned generation_ = 0; ///< Of the process that last took it. A child's is one more than its parent's.
};

} // namespace clembed::detail
