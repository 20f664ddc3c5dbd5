#include "project.hpp"

#include "support/process.hpp"

#include <algorithm>
#include <istream>
#include <stdexcept>
#include <utility>

#include <spawn.h>
#include <sys/wait.h>

namespace differential {
namespace {

// Returns whether it succeeded. A crash is no way to refuse, and throws.
bool run_clembed(Strings arguments, const fs::path& log) {
    arguments.insert(arguments.begin(), CLEMBED_EXECUTABLE);
    std::vector<char*> pointers;
    for (std::string& argument : arguments)
        pointers.push_back(argument.data());
    pointers.push_back(nullptr);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, log.c_str(), O_WRONLY | O_CREAT | O_TRUNC,
                                     0600);
    pid_t child = 0;
    const int error = posix_spawn(&child, pointers[0], &actions, nullptr, pointers.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    int status = 0;
    if (error != 0 || waitpid(child, &status, 0) != child || !WIFEXITED(status))
        throw std::runtime_error(joined(arguments, " ") + " did not start, or crashed");
    return WEXITSTATUS(status) == 0;
}

// `row` is "text", with octal escapes, or {1,2,3,}. A literal's terminator is one of the bytes.
std::string bytes_of_row(const std::string& row) {
    std::string bytes;
    if (row.front() == '{') {
        std::istringstream numbers(row.substr(1));
        for (int number = 0; numbers >> number; numbers.ignore())
            bytes += static_cast<char>(number);
        return bytes;
    }
    for (std::size_t i = 1; row.at(i) != '"';) {
        std::size_t digits = 0;
        if (row[i] == '\\') {
            ++i;
            digits = std::min<std::size_t>(row.find_first_not_of("01234567", i) - i, 3);
        }
        bytes += digits == 0 ? row[i] : static_cast<char>(std::stoi(row.substr(i, digits), nullptr, 8));
        i += std::max<std::size_t>(digits, 1);
    }
    return bytes + '\0';
}

// Reading the generated C++ takes a thousandth of the time to compile it.
std::string bytes_in(const fs::path& generated) {
    std::ifstream file(generated);
    std::string bytes;
    for (std::string line; std::getline(file, line);)
        if (line.find_first_of("\"{") == 0)
            bytes += bytes_of_row(line);
    if (bytes.empty())
        throw std::runtime_error(generated.string() + " holds no rows of bytes");
    return bytes;
}

// The files that the depfile's inputs lead to.
std::vector<fs::path> resolved_inputs(const fs::path& depfile) {
    std::ifstream file(depfile);
    std::vector<fs::path> inputs;
    std::string line;
    for (std::getline(file, line); std::getline(file >> std::ws, line);) {
        line = line.substr(0, line.rfind(" \\"));
        line.erase(std::remove(line.begin(), line.end(), '\\'), line.end());
        inputs.push_back(fs::weakly_canonical(line));
    }
    return inputs;
}

} // namespace

Project::Project(const Case& source, fs::path folder) : case_(source), folder_(std::move(folder)) {
    for (const char* part : {"project", "build", "user"})
        fs::create_directories(folder_ / part);
    fs::current_path(folder_ / "project");
    write_files(case_);
}

Project::~Project() {
    std::error_code ignored;
    fs::current_path(previous_folder_, ignored);
}

Build Project::build(const fs::path& device_list) const {
    // A file of arguments, so that whoever looks into a failure can repeat the step.
    std::ofstream arguments("../build/compile.rsp");
    arguments << "--namespace=differential\n--name=program\n--root=.\n--source=" << Case::main_file
              << "\n--cpp=../build/blobs.cpp\n--pack=../build/program.clpack\n--depfile=../build/program.d\n";
    for (const std::string& folder : case_.folders)
        arguments << "--include=" << folder << '\n';
    for (const std::string& definition : case_.settings.definitions)
        arguments << "--define=" << definition << '\n';
    for (const std::string& option : case_.settings.options)
        arguments << "--option=" << option << '\n';
    arguments.close();

    const fs::path log = "../build/log";
    Build build;
    const bool compiled =
        run_clembed({"compile", "@../build/compile.rsp", "--device-list", device_list}, log);
    build.log = testing::content_of(log);
    if (!compiled)
        return build;
    if (!run_clembed({"collect", "--namespace=differential", "--input=../build/program.clpack",
                      "--cpp=../build/sources.cpp"},
                     log))
        throw std::runtime_error(testing::content_of(log));
    build.containers = {bytes_in("../build/blobs.cpp"), bytes_in("../build/sources.cpp")};
    return build;
}

bool Project::move_links() const {
    const std::vector<fs::path> before = resolved_inputs("../build/program.d");
    for (const Link& link : case_.moved_links)
        make_link(link);
    return resolved_inputs("../build/program.d") != before;
}

Project::Away::Away(const Project& project) : folder_(project.folder_) {
    fs::current_path(folder_ / "build");
    fs::rename(folder_ / "project", folder_ / "away");
}

Project::Away::~Away() {
    fs::rename(folder_ / "away", folder_ / "project");
    fs::current_path(folder_ / "project");
}

void write_device_list(const fs::path& file) {
    const fs::path log = file.string() + ".log";
    if (!run_clembed({"probe", "--output", file}, log))
        throw std::runtime_error(testing::content_of(log));
}

} // namespace differential
