// A busy thread holds a read lock on one byte of this executable: its thread ID chooses the byte. So
// the processes need no shared file, and the kernel drops the locks of one that is killed.
#include "system/cores.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <future>
#include <thread>

#ifdef __linux__
#include <fcntl.h>
#include <sched.h>
#include <sys/syscall.h>
#include <unistd.h>
#endif

namespace clembed::generator {
namespace {

std::atomic<std::uint32_t> core_limit{0};

#ifdef __linux__

int open_own_executable() {
    return open("/proc/self/exe", O_RDONLY | O_CLOEXEC);
}

void mark_this_thread(bool is_busy) {
    static const int descriptor = open_own_executable();
    struct flock byte {};
    byte.l_type = is_busy ? F_RDLCK : F_UNLCK;
    byte.l_start = 2 * syscall(SYS_gettid); // With a gap, since the kernel would join adjacent locks.
    byte.l_len = 1;
    fcntl(descriptor, F_OFD_SETLK, &byte);
}

// The kernel reports any one lock of a range, so the parts before and after that one are searched in turn.
std::size_t locked_bytes(int descriptor, off_t begin, off_t end) {
    struct flock range {};
    range.l_type = F_WRLCK;
    range.l_start = begin;
    range.l_len = end - begin;
    if (begin >= end || fcntl(descriptor, F_OFD_GETLK, &range) != 0 || range.l_type == F_UNLCK ||
        range.l_len == 0)
        return 0;
    return 1 + locked_bytes(descriptor, begin, range.l_start) +
           locked_bytes(descriptor, range.l_start + range.l_len, end);
}

std::size_t busy_threads() {
    // A descriptor does not see its own locks, so this is a second one.
    static const int descriptor = open_own_executable();
    return locked_bytes(descriptor, 0, INT32_MAX);
}

std::uint32_t usable_cores() {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? static_cast<std::uint32_t>(CPU_COUNT(&cores))
                                                           : 1;
}

#else

void mark_this_thread(bool /*is_busy*/) {}

std::size_t busy_threads() {
    return 0;
}

std::uint32_t usable_cores() {
    return std::thread::hardware_concurrency();
}

#endif

// Negative if too many are busy. The caller is busy itself, so a count of 0 shows that the locks do not work.
std::ptrdiff_t idle_cores() {
    const std::size_t busy = busy_threads();
    const std::uint32_t cores = core_limit != 0 ? core_limit.load() : default_jobs();
    return busy == 0 ? 0 : static_cast<std::ptrdiff_t>(cores) - static_cast<std::ptrdiff_t>(busy);
}

// Runs the tasks on the caller's thread and on helpers. `room` is given the number of threads so far, the
// caller's included. It returns how many more may start, or a negative number if a helper should stop.
void share_out(std::size_t count, FunctionRef<void(std::size_t)> task,
               FunctionRef<std::ptrdiff_t(std::ptrdiff_t)> room) {
    std::atomic<std::ptrdiff_t> threads = 1;
    std::atomic<std::size_t> next = 0;
    std::vector<std::exception_ptr> failures(count);
    const auto run_task = [&](std::size_t index) {
        try {
            if (index < count)
                task(index);
        } catch (...) {
            failures[index] = std::current_exception();
        }
    };
    // A helper gives its core back between two tasks, if another generator has started meanwhile.
    const auto help = [&](std::promise<void> counted) {
        const BusyCore busy;
        counted.set_value();
        while (next < count && room(threads) >= 0)
            run_task(next++);
    };
    std::vector<std::future<void>> helpers;
    for (std::size_t index = next++; index < count; index = next++) {
        while (next < count && room(threads) > 0) {
            ++threads;
            std::promise<void> counted;
            const std::future<void> is_counted = counted.get_future();
            helpers.push_back(std::async(std::launch::async, help, std::move(counted)));
            is_counted.wait();
        }
        run_task(index);
    }
    // While this thread waits, a helper may use its core for the tasks within its own.
    mark_this_thread(helpers.empty());
    for (std::future<void>& helper : helpers)
        helper.wait();
    mark_this_thread(true);
    for (const std::exception_ptr& failure : failures)
        if (failure)
            std::rethrow_exception(failure);
}

} // namespace

BusyCore::BusyCore() {
    mark_this_thread(true);
}

BusyCore::~BusyCore() {
    mark_this_thread(false);
}

std::uint32_t default_jobs() {
    return std::clamp(usable_cores(), 1U, 8U);
}

void limit_cores(std::uint32_t count) {
    core_limit = count;
}

void on_idle_cores(std::size_t count, FunctionRef<void(std::size_t)> task) {
    share_out(count, task, [](std::ptrdiff_t /*own_threads*/) { return idle_cores(); });
}

void on_threads(std::uint32_t threads, std::size_t count, FunctionRef<void(std::size_t)> task) {
    share_out(count, task, [threads](std::ptrdiff_t own_threads) { return threads - own_threads; });
}

} // namespace clembed::generator
