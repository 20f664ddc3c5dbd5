// Chooses, checks and unpacks the next programs' blobs on a thread of its own, while the driver loads the
// current one. On NVIDIA, where a cubin loads in a few times as long as it takes to unpack, that brings
// load_all() close to the time of the driver alone.
#pragma once

#include "load/load.hpp"

#include <array>
#include <condition_variable>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

namespace clembed::detail {

/// It never calls the driver, and reports nothing.
class Lookahead {
public:
    /// Both must outlive it. Throws std::system_error if no thread can be started.
    Lookahead(const Request& request, const std::vector<const Bundle*>& bundles);
    Lookahead(const Lookahead&) = delete;
    Lookahead& operator=(const Lookahead&) = delete;
    ~Lookahead();

    /// The load of the bundle at `index`, valid until the next call. The indices must count up from 0. It is
    /// null if the thread has met a fault in it, or has not come to it yet.
    Loading* take(std::size_t index);

private:
    struct Slot {
        Unpacker buffer;
        std::optional<Loading> loading;
    };

    void work();
    void fill(Slot& slot, const Bundle& bundle, Unpacker& unpacker) const;

    const Request& request_;
    const std::vector<const Bundle*>& bundles_;
    std::array<Slot, 8> slots_; ///< A ring. With several, a large blob is unpacked during a few small loads.
    std::mutex mutex_;
    std::condition_variable changed_;
    std::size_t taken_ = 0;     ///< The index that is in use.
    std::size_t ready_ = 0;     ///< The highest that the thread has finished.
    std::size_t unclaimed_ = 1; ///< The lowest that neither thread has begun. The first is the caller's.
    bool stopping_ = false;
    std::thread thread_;
};

} // namespace clembed::detail
