#include "os/locks.hpp"

#include <new>
#include <utility>

#ifndef _WIN32
#include <pthread.h>
#endif

namespace clembed::detail {
namespace {

std::mutex shared_data;
unsigned process_generation = 0;

} // namespace

std::unique_lock<std::mutex> lock_shared_data() {
#ifndef _WIN32
    static pthread_once_t registered = PTHREAD_ONCE_INIT;
    pthread_once(&registered, [] {
        pthread_atfork([] { shared_data.lock(); }, [] { shared_data.unlock(); },
                       [] {
                           ++process_generation;
                           shared_data.unlock();
                       });
    });
#endif
    return std::unique_lock(shared_data);
}

bool is_forked_child() {
    const auto lock = lock_shared_data();
    return process_generation != 0;
}

std::unique_lock<std::mutex> ForkSafeMutex::lock() {
    if (const auto shared = lock_shared_data();
        std::exchange(generation_, process_generation) != process_generation)
        new (&mutex_) std::mutex;
    return std::unique_lock(mutex_);
}

} // namespace clembed::detail
