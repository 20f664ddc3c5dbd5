// Runs independent compilations on the cores that no other generator is using. The build tool's own jobs come
// first: in a parallel build that keeps every core busy, each generator stays with one thread.
#pragma once

#include "core/support/function_ref.hpp"
#include "system/base.hpp"

namespace clembed::generator {

/// While it lives, this thread counts as busy for all processes of this executable. Only Linux has the locks
/// that this needs. Elsewhere no core counts as idle.
class BusyCore {
public:
    BusyCore();
    BusyCore(const BusyCore&) = delete;
    BusyCore& operator=(const BusyCore&) = delete;
    ~BusyCore();
};

/// The cores that this process may run on, up to 8: each compiler can take hundreds of megabytes.
std::uint32_t default_jobs();

/// For --jobs: the most cores that on_idle_cores() may count on, in place of default_jobs().
void limit_cores(std::uint32_t count);

/// Calls `task` with each index below `count`: on this thread, which must hold a BusyCore, and on further
/// threads for as long as cores are idle. It throws what the first of the failed tasks threw.
void on_idle_cores(std::size_t count, FunctionRef<void(std::size_t)> task);

/// Likewise, but on that many threads, whether or not cores are idle.
void on_threads(std::uint32_t threads, std::size_t count, FunctionRef<void(std::size_t)> task);

} // namespace clembed::generator
