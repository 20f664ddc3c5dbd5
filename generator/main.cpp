#include "backends/providers.hpp"
#include "commands/command.hpp"
#include "system/messages.hpp"
#include "system/process.hpp"

#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <new>

namespace clembed::generator {
namespace {

struct Subcommand {
    const char* name;
    int (*run)(const Invocation& invocation);
    const char* summary;
};

constexpr Subcommand subcommands[] = {
    {"devices", run_devices, "List this machine's devices, their identity, and a selector for each."},
    {"tools", run_tools, "List the offline compilers' tools, and where each was found."},
    {"inspect", run_inspect,
     "Show the programs and blobs in a file, and what each of this machine's devices would get."},
    {"capture", run_capture,
     "Compile the sources in a file for this machine's devices, into a pack for PREBUILT."},
    {"run", run_run, "Run the command that follows the options, and record or serve the programs it builds."},
    {"merge", run_merge, "Join recordings into one that has each entry once."},
    {"probe", run_probe, "Build step: list this machine's devices for `compile`."},
    {"compile", run_compile, "Build step: compile one program, and write its bundle as C++."},
    {"texts", run_texts, "Build step: compile the texts in recordings, and write their blobs as C++."},
    {"collect", run_collect, "Build step: store the sources of a target's programs, each file once, as C++."},
    {"declare", run_declare, "Build step: write a target's headers and catalog. They depend on names alone."},
    {"typed", run_typed, "Build step: write the headers of a target's TYPED programs."},
};

// The worker ends with _Exit, since drivers' exit handlers are slow, and some crash.
[[noreturn]] void be_worker(const std::string& order_file, const std::string& report_file) {
    const WorkOrder order = decode_order(read_file(fs::u8path(order_file)));
    write_file(fs::u8path(report_file), encode_report(carry_out(order, run_vendor_step)));
    std::fflush(nullptr);
    std::_Exit(0);
}

std::string overview() {
    std::string text = "Usage: clembed <command> [options]\n\n";
    for (const Subcommand& command : subcommands)
        text += cat({"  ", cat({command.name, "          "}).substr(0, 10), command.summary, "\n"});
    return text + "\n`clembed <command> --help` lists a command's options. @<file> reads options, one on "
                  "each line.\n";
}

int dispatch(const Strings& words) {
    if (words.size() == 3 && words[0] == "worker")
        be_worker(words[1], words[2]);
    if (words.empty()) {
        say(overview());
        return 1;
    }
    if (has_word("--help -h help --version", words[0])) {
        std::cout << (words[0] == "--version" ? "clembed " CLEMBED_VERSION "\n" : overview());
        return 0;
    }
    // `run` leaves interruptions to the user's command.
    if (words[0] != "run")
        clean_up_when_interrupted();
    for (const Subcommand& command : subcommands)
        if (words[0] == command.name)
            return command.run({command.name, command.summary, {words.begin() + 1, words.end()}});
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
    } catch (const std::bad_alloc&) {
        say("clembed: out of memory");
    } catch (const std::exception& error) {
        say(cat({"clembed: ", error.what()}));
    }
    return 1;
}
