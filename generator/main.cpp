#include "commands/command.hpp"
#include "system/messages.hpp"
#include "worker/worker.hpp"

#include <cstdlib>
#include <iostream>

namespace clembed::generator {
namespace {

// Drivers are slow to shut down, and some crash while they do, so the worker leaves without letting them.
[[noreturn]] void be_worker(const std::string& order_file, const std::string& report_file) {
    write_file(fs::u8path(report_file),
               encode_report(carry_out(decode_order(read_file(fs::u8path(order_file))))));
    std::fflush(nullptr);
    std::_Exit(0);
}

std::string overview(const std::vector<Subcommand>& commands) {
    std::string text = "Usage: clembed <command> [options]\n\n";
    for (const Subcommand& command : commands)
        text += cat({"  ", cat({command.name, "          "}).substr(0, 10), command.summary, "\n"});
    return text + "\n`clembed <command> --help` lists a command's options. @<file> reads options, one on "
                  "each line.\n";
}

int run_subcommand(const Subcommand& command, const Strings& words) {
    const Arguments arguments(command.flags, words);
    if (!arguments.has("help"))
        return command.run(arguments);
    std::cout << "Usage: clembed " << command.name;
    for (const Flag& flag : command.flags)
        if (flag.kind == Flag::Kind::operand)
            std::cout << " <" << flag.value << '>';
    std::cout << " [options]\n\n" << command.summary << "\n\n" << help_text(command.flags);
    return 0;
}

int dispatch(const Strings& words) {
    if (words.size() == 3 && words[0] == "worker")
        be_worker(words[1], words[2]);
    const std::vector<Subcommand> commands{devices_command(), inspect_command(), capture_command(),
                                           probe_command(),   compile_command(), collect_command(),
                                           declare_command()};
    if (words.empty()) {
        say(overview(commands));
        return 1;
    }
    if (has_word("--help -h help --version", words[0])) {
        std::cout << (words[0] == "--version" ? "clembed " CLEMBED_VERSION "\n" : overview(commands));
        return 0;
    }
    for (const Subcommand& command : commands)
        if (words[0] == command.name)
            return run_subcommand(command, {words.begin() + 1, words.end()});
    refuse({"\"", words[0], "\" is not a command. See --help"});
}

} // namespace
} // namespace clembed::generator

int main(int argc, char** argv) {
    using namespace clembed::generator;
    try {
        const int status = dispatch(command_line(argc, argv));
        if (!std::cout.flush())
            refuse({"cannot write to standard output"});
        return status;
    } catch (const clembed::Error& error) {
        say(cat({error.build_log(), "clembed: ", error.what()}));
    } catch (const std::exception& error) {
        say(cat({"clembed: ", error.what()}));
    }
    return 1;
}
