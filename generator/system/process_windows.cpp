#include "system/process.hpp"

#include "system/scratch_directory.hpp"

#include <cwchar>
#include <memory>
#include <mutex>
#include <random>
#include <system_error>

#include <windows.h>

#include <shellapi.h>

namespace clembed::generator {
namespace {

void require(bool succeeded, std::string_view action) {
    if (!succeeded)
        refuse({"cannot ", action, ": ", std::system_category().message(static_cast<int>(GetLastError()))});
}

struct CloseSystemHandle {
    void operator()(HANDLE handle) const { CloseHandle(handle); }
};

using SystemHandle = std::unique_ptr<void, CloseSystemHandle>;

SystemHandle owned(HANDLE handle, std::string_view action) {
    require(handle != nullptr && handle != INVALID_HANDLE_VALUE, action);
    return SystemHandle(handle);
}

std::wstring wide(std::string_view text) {
    return fs::u8path(text).wstring();
}

// The inverse of CommandLineToArgvW: backslashes are doubled only before a quote.
std::wstring quoted_argument(const std::wstring& argument) {
    std::wstring text = L"\"";
    std::size_t backslashes = 0;
    for (const wchar_t c : argument) {
        if (c == L'"')
            text.append(backslashes + 1, L'\\');
        backslashes = c == L'\\' ? backslashes + 1 : 0;
        text += c;
    }
    return text.append(backslashes, L'\\') + L'"';
}

struct IgnoringCase {
    bool operator()(const std::wstring& a, const std::wstring& b) const {
        return CompareStringOrdinal(a.c_str(), -1, b.c_str(), -1, TRUE) == CSTR_LESS_THAN;
    }
};

// Windows wants the block sorted by name. The search for `=` starts at 1, since there are names such as
// "=C:".
std::wstring environment_block(const Environment& changes) {
    std::map<std::wstring, std::wstring, IgnoringCase> variables;
    wchar_t* const inherited = GetEnvironmentStringsW();
    require(inherited != nullptr, "read the environment");
    for (const wchar_t* entry = inherited; *entry != L'\0'; entry += std::wcslen(entry) + 1) {
        const std::wstring text = entry;
        if (const std::size_t separator = text.find(L'=', 1); separator != text.npos)
            variables[text.substr(0, separator)] = text.substr(separator + 1);
    }
    FreeEnvironmentStringsW(inherited);
    for (const auto& [name, value] : changes) {
        variables.erase(wide(name));
        if (value)
            variables[wide(name)] = wide(*value);
    }
    std::wstring block;
    for (const auto& [name, value] : variables)
        block.append(name).append(L"=").append(value).push_back(L'\0');
    return block + L'\0';
}

// The system closes the job when this process ends, however it ends, and that ends all that are in it.
SystemHandle make_job() {
    SystemHandle job = owned(CreateJobObjectW(nullptr, nullptr), "create a job object");
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    require(SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits) !=
                0,
            "set up a job object");
    return job;
}

SystemHandle inheritable_file(const fs::path& path, DWORD access, DWORD disposition) {
    SECURITY_ATTRIBUTES inherit{sizeof inherit, nullptr, TRUE};
    return owned(CreateFileW(path.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                             &inherit, disposition, FILE_ATTRIBUTE_NORMAL, nullptr),
                 cat({"open ", path.u8string()}));
}

SystemHandle start(const Command& command, HANDLE job, const fs::path& output_file) {
    const fs::path program = fs::absolute(command.program);
    std::wstring line = quoted_argument(program.wstring());
    for (const std::string& argument : command.arguments)
        line += L" " + quoted_argument(wide(argument));
    std::wstring variables = environment_block(command.environment);

    // A child inherits every inheritable handle, so only one child's may exist at a time.
    static std::mutex one_at_a_time;
    const std::lock_guard<std::mutex> lock(one_at_a_time);
    const SystemHandle input = inheritable_file(L"NUL", GENERIC_READ, OPEN_EXISTING);
    const SystemHandle output = inheritable_file(output_file, GENERIC_WRITE, CREATE_NEW);
    STARTUPINFOW startup{};
    startup.cb = sizeof startup;
    startup.dwFlags = STARTF_USESTDHANDLES;
    startup.hStdInput = input.get();
    startup.hStdOutput = startup.hStdError = output.get();

    // It starts suspended, so that it is in the job before it can have children.
    PROCESS_INFORMATION child{};
    const std::string action = cat({"run ", program.u8string()});
    require(CreateProcessW(program.c_str(), line.data(), nullptr, nullptr, TRUE,
                           CREATE_SUSPENDED | CREATE_UNICODE_ENVIRONMENT, variables.data(),
                           command.directory.empty() ? nullptr : command.directory.c_str(), &startup,
                           &child) != 0,
            action);
    SystemHandle process(child.hProcess);
    const SystemHandle thread(child.hThread);
    const bool guarded = AssignProcessToJobObject(job, process.get()) != 0;
    if (guarded)
        ResumeThread(thread.get());
    else
        TerminateProcess(process.get(), 1);
    require(guarded, action);
    return process;
}

} // namespace

Outcome run(const Command& command) {
    // The output goes to a file, since a pipe would stay open for as long as any grandchild holds it.
    const ScratchDirectory scratch;
    const fs::path output = scratch.path() / "output";
    const SystemHandle job = make_job();
    const SystemHandle process = start(command, job.get(), output);

    const auto limit = std::chrono::milliseconds(command.time_limit).count();
    const bool late =
        WaitForSingleObject(process.get(), limit > 0 && limit < INFINITE ? static_cast<DWORD>(limit)
                                                                         : INFINITE) == WAIT_TIMEOUT;
    DWORD code = 0;
    GetExitCodeProcess(process.get(), &code);
    TerminateJobObject(job.get(), 1);
    WaitForSingleObject(process.get(), INFINITE);

    Outcome outcome;
    outcome.code = static_cast<int>(code);
    if (late)
        outcome.end = Outcome::End::timed_out;
    else if (code >> 28 == 0xC) // An exception's status, such as 0xC0000005 for a bad address.
        outcome.end = Outcome::End::crashed;
    outcome.output = replace_all(read_file(output), "\r\n", "\n");
    return outcome;
}

// Windows has no mkdtemp. Its temporary folder is the user's own.
fs::path make_temporary_directory() {
    std::error_code error;
    const fs::path parent = fs::temp_directory_path(error);
    while (!error)
        if (fs::path path = parent / ("clembed-" + hexadecimal(std::random_device()(), 8));
            fs::create_directory(path, error))
            return path;
    refuse({"cannot create a temporary folder in ", environment("TMP"), ": ", error.message(),
            ". Set TMP to a folder that can be written"});
}

void clean_up_when_interrupted() {
    const PHANDLER_ROUTINE handler = [](DWORD /*event*/) -> BOOL {
        Cleanup::run_all_and_freeze();
        return FALSE; // The default handler then ends the process.
    };
    SetConsoleCtrlHandler(handler, TRUE);
}

bool errors_go_to_a_terminal() {
    DWORD mode = 0;
    return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode) != 0;
}

fs::path own_executable() {
    std::wstring path(32768, L'\0');
    path.resize(GetModuleFileNameW(nullptr, path.data(), static_cast<DWORD>(path.size())));
    require(!path.empty(), "find this executable");
    return path;
}

void set_environment(const std::string& name, const std::string& value) {
    // This sets both the C library's copy and the one that children inherit.
    if (_wputenv_s(wide(name).c_str(), wide(value).c_str()) != 0)
        refuse({"cannot set the variable \"", name, "\""});
}

// argv is in the system's code page, which cannot hold every path.
Strings command_line(int /*argc*/, char** /*argv*/) {
    int count = 0;
    wchar_t** const words = CommandLineToArgvW(GetCommandLineW(), &count);
    require(words != nullptr, "read the command line");
    Strings arguments;
    for (int i = 1; i < count; ++i)
        arguments.push_back(fs::path(words[i]).u8string());
    LocalFree(words);
    return arguments;
}

} // namespace clembed::generator
