#include "system/foreground.hpp"

#include "system/messages.hpp"

#include <atomic>
#include <cerrno>
#include <csignal>
#include <system_error>

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

extern char** environ; // NOLINT(readability-redundant-declaration): only some systems declare it

namespace clembed::generator {
namespace {

std::atomic<pid_t> foreground_process;

// Forwards a signal to the command, except Ctrl-C and Ctrl-\ from a terminal, which reach the whole process
// group.
void pass_signal_on(int number, siginfo_t* sender, void* /*context*/) {
    const bool from_keys = sender->si_pid == 0 && (number == SIGINT || number == SIGQUIT);
    if (const pid_t process = foreground_process; process > 0 && !from_keys)
        kill(process, number);
}

// Installs the forwarding handlers, and blocks their signals until the command has started. Returns the
// earlier mask.
sigset_t hold_signals() {
    sigset_t held;
    sigemptyset(&held);
    const auto numbers = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2};
    for (const int number : numbers)
        sigaddset(&held, number);
    sigset_t before;
    sigprocmask(SIG_BLOCK, &held, &before);
    for (const int number : numbers) {
        struct sigaction action {};
        if (sigaction(number, nullptr, &action) != 0 || action.sa_handler == SIG_IGN)
            continue;
        action.sa_sigaction = pass_signal_on;
        action.sa_flags = SA_SIGINFO | SA_RESTART;
        sigaction(number, &action, nullptr);
    }
    return before;
}

// Returns 0, or the number of an error.
int spawn(const Strings& words, const posix_spawnattr_t& attributes, pid_t& process) {
    std::vector<char*> arguments;
    for (const std::string& word : words)
        arguments.push_back(const_cast<char*>(word.c_str()));
    arguments.push_back(nullptr);
    return posix_spawnp(&process, arguments[0], nullptr, &attributes, arguments.data(), environ);
}

} // namespace

int run_in_foreground(const Strings& words) {
    std::signal(SIGCHLD, SIG_DFL); // If it is ignored, the system keeps no exit status.
    const sigset_t mask = hold_signals();
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &mask);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    pid_t process = 0;
    int error = spawn(words, attributes, process);
    if (error == ENOEXEC) // A script without `#!` is for the shell.
        error = spawn(joined({"/bin/sh", "-c", R"(exec "$@")", "sh"}, words), attributes, process);
    posix_spawnattr_destroy(&attributes);
    foreground_process = error == 0 ? process : 0;
    sigprocmask(SIG_SETMASK, &mask, nullptr);
    if (error != 0) {
        say(cat({"clembed: cannot run ", words[0], ": ", std::generic_category().message(error)}));
        return error == ENOENT ? 127 : 126;
    }

    int status = 0;
    waitpid(process, &status, 0);
    foreground_process = 0;
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

} // namespace clembed::generator
