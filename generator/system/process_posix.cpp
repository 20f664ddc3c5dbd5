#include "system/process.hpp"

#include "system/scratch_directory.hpp"

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <limits>
#include <system_error>
#include <thread>
#include <utility>

#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

extern char** environ; // NOLINT(readability-redundant-declaration): only some systems declare it

namespace clembed::generator {
namespace {

int checked(int result, std::string_view action) {
    if (result < 0)
        refuse({"cannot ", action, ": ", std::generic_category().message(errno)});
    return result;
}

// Nothing is ever written to this pipe, so its reading end wakes when this process ends, however it ends.
const std::array<int, 2>& lifeline() {
    static const std::array<int, 2> ends = [] {
        std::array<int, 2> made{};
        checked(pipe(made.data()), "create a pipe");
        // If a standard stream was closed, the pipe has taken its number, and would get the messages.
        for (int& end : made)
            close(std::exchange(end, checked(fcntl(end, F_DUPFD_CLOEXEC, 3), "create a pipe")));
        return made;
    }();
    return ends;
}

// Returns the child's status, or -1 if waitpid fails.
int wait_for(pid_t child) {
    int status = -1;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    return status;
}

// A process group whose leader is a forked guard process. The guard kills the group when the time is up or
// this process ends.
class GuardedGroup {
public:
    explicit GuardedGroup(std::chrono::milliseconds limit) {
        const std::array<int, 2>& line = lifeline();
        id_ = checked(fork(), "start a process");
        setpgid(id_, id_); // In both processes, since either may run first.
        if (id_ != 0) {
            killer_.emplace([this] { kill(-id_, SIGKILL); });
            return;
        }
        close(line[1]);
        const bool limited = limit.count() > 0 && limit.count() < std::numeric_limits<int>::max();
        pollfd parent{line[0], POLLIN, 0};
        while (poll(&parent, 1, limited ? static_cast<int>(limit.count()) : -1) < 0 && errno == EINTR) {
        }
        kill(-getpid(), SIGKILL);
        _exit(1);
    }
    GuardedGroup(const GuardedGroup&) = delete;
    GuardedGroup& operator=(const GuardedGroup&) = delete;

    ~GuardedGroup() {
        killer_.reset();
        wait_for(id_);
    }

    pid_t id() const { return id_; }

private:
    pid_t id_;
    std::optional<Cleanup> killer_;
};

Strings changed_environment(const Environment& changes) {
    Strings variables;
    for (char** entry = environ; *entry != nullptr; ++entry) {
        std::string_view text = *entry;
        if (changes.count(std::string(take_until(text, '='))) == 0)
            variables.emplace_back(*entry);
    }
    for (const auto& [name, value] : changes)
        if (value)
            variables.push_back(cat({name, "=", *value}));
    return variables;
}

std::vector<char*> pointers_to(Strings& strings) {
    std::vector<char*> pointers;
    for (std::string& string : strings)
        pointers.push_back(string.data());
    pointers.push_back(nullptr);
    return pointers;
}

bool open_as(int descriptor, const char* path, int flags) {
    const int opened = open(path, flags);
    return opened == descriptor || (opened >= 0 && dup2(opened, descriptor) >= 0 && close(opened) == 0);
}

pid_t start(const Command& command, pid_t group, const fs::path& output) {
    Strings arguments{fs::absolute(command.program).string()};
    arguments.insert(arguments.end(), command.arguments.begin(), command.arguments.end());
    Strings variables = changed_environment(command.environment);
    const std::vector<char*> argv = pointers_to(arguments);
    const std::vector<char*> envp = pointers_to(variables);
    checked(access(argv[0], X_OK), cat({"run ", arguments[0]}));

    const pid_t child = checked(fork(), "start a process");
    if (child != 0)
        return child;
    // Signals that are ignored or blocked would stay so in the command.
    for (int number = 1; number < NSIG; ++number)
        std::signal(number, SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
    // Until execve, this child holds the lifeline's writing end, so the guard has not yet ended for want of a
    // parent.
    if (setpgid(0, group) == 0 && open_as(0, "/dev/null", O_RDONLY) &&
        open_as(1, output.c_str(), O_WRONLY | O_APPEND) && dup2(1, 2) >= 0 &&
        (command.directory.empty() || chdir(command.directory.c_str()) == 0))
        execve(argv[0], argv.data(), envp.data());
    _exit(127);
}

} // namespace

Outcome run(const Command& command) {
    // The output goes to a file, since a pipe would stay open for as long as any grandchild holds it.
    const ScratchDirectory scratch;
    const fs::path output = scratch.path() / "output";
    write_file(output, "");
    std::signal(SIGCHLD, SIG_DFL); // If it is ignored, the system keeps no exit status.

    const auto started = std::chrono::steady_clock::now();
    const GuardedGroup group(command.time_limit);
    const int status = checked(wait_for(start(command, group.id(), output)), "wait for a process");
    const bool late =
        command.time_limit.count() > 0 && std::chrono::steady_clock::now() - started >= command.time_limit;

    Outcome outcome;
    outcome.code = WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status);
    if (!WIFEXITED(status))
        outcome.end = late && outcome.code == SIGKILL ? Outcome::End::timed_out : Outcome::End::crashed;
    outcome.output = read_file(output);
    return outcome;
}

fs::path make_temporary_directory() {
    const std::string variable = environment("TMPDIR");
    const std::string parent = variable.empty() ? "/tmp" : variable;
    std::string path = fs::absolute(parent) / "clembed-XXXXXX";
    if (mkdtemp(path.data()) == nullptr)
        refuse({"cannot create a temporary folder in ", parent, ": ", std::generic_category().message(errno),
                ". Set TMPDIR to a folder that can be written"});
    return path;
}

// Removing folders is not safe in a signal handler, so a thread waits for the signals instead.
void clean_up_when_interrupted() {
    sigset_t signals;
    sigemptyset(&signals);
    for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGQUIT}) {
        struct sigaction current {};
        if (sigaction(number, nullptr, &current) == 0 && current.sa_handler != SIG_IGN)
            sigaddset(&signals, number);
    }
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
    std::thread([signals] {
        int number = 0;
        sigwait(&signals, &number);
        Cleanup::run_all_and_freeze();
        pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
        raise(number);
    }).detach();
}

bool errors_go_to_a_terminal() {
    return isatty(STDERR_FILENO) != 0;
}

fs::path own_executable() {
#ifdef __APPLE__
    std::array<char, 4096> path{};
    auto size = static_cast<std::uint32_t>(path.size());
    checked(_NSGetExecutablePath(path.data(), &size), "find this executable");
    return path.data();
#else
    return fs::read_symlink("/proc/self/exe");
#endif
}

void set_environment(const std::string& name, const std::string& value) {
    checked(setenv(name.c_str(), value.c_str(), 1), cat({"set the variable \"", name, "\""}));
}

Strings command_line(int argc, char** argv) {
    return {argv + 1, argv + argc};
}

} // namespace clembed::generator
