#include "os/output.hpp"

#include <cerrno>
#include <csignal>
#include <initializer_list>

namespace clembed::detail {
namespace {

#ifdef _WIN32

struct NoWriteSignals {};

#else

// Blocks SIGPIPE and SIGXFSZ in this thread, and discards those that arise meanwhile. The application's
// handlers, and the signals of its own writes, stay as they are.
class NoWriteSignals {
public:
    NoWriteSignals() {
        const sigset_t both = set_of({SIGPIPE, SIGXFSZ});
        pthread_sigmask(SIG_BLOCK, &both, &mask_before_);
        sigpending(&pending_before_);
    }
    NoWriteSignals(const NoWriteSignals&) = delete;
    NoWriteSignals& operator=(const NoWriteSignals&) = delete;

    ~NoWriteSignals() {
        sigset_t pending;
        sigpending(&pending);
        for (int number : {SIGPIPE, SIGXFSZ}) {
            const sigset_t one = set_of({number});
            if (sigismember(&pending, number) == 1 && sigismember(&pending_before_, number) == 0)
                sigwait(&one, &number);
        }
        pthread_sigmask(SIG_SETMASK, &mask_before_, nullptr);
    }

private:
    static sigset_t set_of(std::initializer_list<int> numbers) {
        sigset_t set;
        sigemptyset(&set);
        for (const int number : numbers)
            sigaddset(&set, number);
        return set;
    }

    sigset_t mask_before_{};
    sigset_t pending_before_{};
};

#endif

} // namespace

std::error_code write_bytes(std::FILE* stream, std::string_view bytes) noexcept {
    [[maybe_unused]] const NoWriteSignals guard;
    if (bytes.empty() ||
        (std::fwrite(bytes.data(), 1, bytes.size(), stream) == bytes.size() && std::fflush(stream) == 0))
        return {};
    return {errno, std::generic_category()};
}

void write_message(std::string_view text) noexcept {
    static_cast<void>(write_bytes(stderr, text));
}

} // namespace clembed::detail
