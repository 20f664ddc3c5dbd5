// Tries the generator's Windows process layer, with this program as the child.
#include "system/foreground.hpp"
#include "system/process.hpp"

#include <cstdlib>
#include <iostream>
#include <thread>

namespace {

using namespace clembed::generator;

int be_child(const Strings& words) {
    if (words[0] == "hang")
        std::this_thread::sleep_for(std::chrono::minutes(5));
    if (words[0] == "run")
        return run_in_foreground({words.begin() + 1, words.end()});
    if (words[0] == "crash")
        std::_Exit(static_cast<int>(0xC0000005));
    std::cout << join(words, "|") << '|' << environment("ADDED") << '|' << environment("REMOVED") << '\n';
    return 3;
}

} // namespace

int main(int argc, char** argv) {
    if (argc > 1)
        return be_child(command_line(argc, argv));
    int failures = 0;
    const auto expect = [&](bool held, const char* what) {
        std::cout << (held ? "ok: " : "FAILED: ") << what << '\n';
        failures += held ? 0 : 1;
    };

    set_environment("REMOVED", "inherited");
    const Strings words{"two words", "", "\"quoted\"", "ends in \\", "a\\\\\"b", "d\xc3\xa9j\xc3\xa0"};
    const Outcome echo = run({own_executable(), words, {{"ADDED", "a=b"}, {"removed", std::nullopt}}});
    expect(echo.output == join(words, "|") + "|a=b|\n", "arguments and variables arrive unchanged");
    expect(echo.end == Outcome::End::exited && echo.code == 3, "the exit status comes back");
    expect(run({own_executable(), {"crash"}}).end == Outcome::End::crashed,
           "an exception's status is a crash");
    expect(run({own_executable(), {"hang"}, {}, {}, std::chrono::seconds(1)}).end == Outcome::End::timed_out,
           "the time limit ends a child");
    return failures;
}
