// Checks and unpacks the next programs' blobs on a thread of its own, while the driver loads the current one.
#pragma once

#include "core/format/unpacker.hpp"
#include "load/blobs.hpp"
#include "load/request.hpp"

#include <array>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

namespace clembed::detail {

/// It only guesses, and never calls the driver. A load that chooses another blob unpacks that one itself,
/// and meets any damage itself.
class Lookahead {
public:
    /// Both must outlive it. Throws std::system_error if no thread can be started.
    Lookahead(const Request& request, const std::vector<const Bundle*>& bundles);
    Lookahead(const Lookahead&) = delete;
    Lookahead& operator=(const Lookahead&) = delete;
    ~Lookahead();

    /// The likely blob of the bundle at `index`, valid until the next call. The indices must count up from 0.
    Unpacked take(std::size_t index);

private:
    struct Slot {
        Unpacker unpacker;
        Unpacked blob;
    };

    void work();

    const Request& request_;
    const std::vector<const Bundle*>& bundles_;
    std::array<Slot, 8> slots_; ///< A ring. With several, a large blob is unpacked during a few small loads.
    std::mutex mutex_;
    std::condition_variable changed_;
    std::size_t taken_ = 0; ///< The index that is in use.
    std::size_t ready_ = 0; ///< The highest that is unpacked. The first load does not wait for the thread.
    bool stopping_ = false;
    std::thread thread_;
};

} // namespace clembed::detail
