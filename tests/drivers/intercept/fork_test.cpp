// No lock of the runtime outlives a fork. A failure shows as a wait that never ends, which alarm() cuts
// short.
#include "os/files.hpp"
#include "os/locks.hpp"
#include "support/process.hpp"

#include <boost/test/unit_test.hpp>

#include <atomic>
#include <csignal>
#include <future>
#include <thread>

#include <sys/wait.h>
#include <unistd.h>

namespace fork_test {

using namespace clembed::detail;

template <typename Action>
pid_t start_child(Action action) {
    const pid_t child = fork();
    if (child == 0) {
        std::signal(SIGALRM, SIG_DFL);
        alarm(120);
        action();
        _exit(0);
    }
    return child;
}

bool ends_well(pid_t child) {
    int status = -1;
    return waitpid(child, &status, 0) == child && status == 0;
}

BOOST_AUTO_TEST_CASE(a_child_keeps_no_lock_on_a_recording) {
    const testing::Scratch scratch;
    const auto add = [&](const char* text) {
        extend_file(scratch.path / "file", [text](auto /*read*/) { return text; });
    };
    pid_t idle = 0;
    pid_t adding = 0;
    extend_file(scratch.path / "file", [&](auto /*read*/) {
        idle = start_child(pause);
        adding = start_child([&] { add("b"); });
        return "a";
    });
    BOOST_TEST(ends_well(adding));
    add("c");
    BOOST_TEST(read_file(scratch.path / "file") == "abc");
    BOOST_TEST(waitpid(idle, nullptr, WNOHANG) == 0);
    kill(idle, SIGKILL);
    waitpid(idle, nullptr, 0);
}

BOOST_AUTO_TEST_CASE(a_turn_that_another_thread_has_is_free_in_the_child) {
    ForkSafeMutex mutex;
    std::promise<void> taken;
    std::promise<void> done;
    std::thread holder([&] {
        const auto held = mutex.lock();
        taken.set_value();
        done.get_future().wait();
    });
    taken.get_future().wait();
    BOOST_TEST(ends_well(start_child([&] { const auto held = mutex.lock(); })));
    done.set_value();
    holder.join();
}

BOOST_AUTO_TEST_CASE(a_child_gets_shared_data_whole_and_unlocked) {
    std::atomic<bool> is_whole{true};
    std::atomic<bool> stop{false};
    std::thread changer([&] {
        for (; !stop; std::this_thread::yield()) {
            const auto lock = lock_shared_data();
            is_whole = false;
            std::this_thread::yield();
            is_whole = true;
        }
    });
    for (int i = 0; i < 20; ++i)
        BOOST_TEST(ends_well(start_child([&] {
            const auto lock = lock_shared_data();
            _exit(is_whole ? 0 : 1);
        })));
    stop = true;
    changer.join();
}

} // namespace fork_test
