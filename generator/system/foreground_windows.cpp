#include "system/foreground.hpp"

#include "system/messages.hpp"

#include <system_error>

#include <windows.h>

#include <shellapi.h>

namespace clembed::generator {
namespace {

std::size_t count_words(const std::wstring& line) {
    int count = 0;
    LocalFree(CommandLineToArgvW(line.c_str(), &count));
    return static_cast<std::size_t>(count);
}

// Each Windows program splits its command line by rules of its own, so the words keep the user's quoting.
std::wstring last_words_of_command_line(std::size_t count) {
    const std::wstring line = GetCommandLineW();
    const std::size_t place = count_words(line) - count + 1;
    std::size_t start = 1;
    while (start < line.size() && count_words(line.substr(0, start + 1)) < place)
        ++start;
    return line.substr(start);
}

// Whether this process, and so its child, runs above medium integrity, as after "Run as administrator".
bool is_elevated() {
    HANDLE token = nullptr;
    if (OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &token) == 0)
        return false;
    struct {
        TOKEN_MANDATORY_LABEL label;
        BYTE room_for_sid[SECURITY_MAX_SID_SIZE];
    } answer{};
    DWORD size = 0;
    const bool known = GetTokenInformation(token, TokenIntegrityLevel, &answer, sizeof answer, &size) != 0;
    CloseHandle(token);
    PSID level = answer.label.Label.Sid;
    return known &&
           *GetSidSubAuthority(level, *GetSidSubAuthorityCount(level) - 1U) > SECURITY_MANDATORY_MEDIUM_RID;
}

} // namespace

int run_in_foreground(const Strings& words) {
    if (is_elevated())
        warn("the OpenCL loader ignores OPENCL_LAYERS in an elevated process, so nothing may be served or "
             "recorded. "
             "Run this without administrator rights");

    // Ignores Ctrl-C here. The console sends it to the command too.
    SetConsoleCtrlHandler([](DWORD /*event*/) -> BOOL { return TRUE; }, TRUE);

    std::wstring line = last_words_of_command_line(words.size());
    STARTUPINFOW startup{};
    GetStartupInfoW(&startup);
    PROCESS_INFORMATION child{};
    if (CreateProcessW(nullptr, line.data(), nullptr, nullptr, TRUE, 0, nullptr, nullptr, &startup, &child) ==
        0) {
        const auto error = static_cast<int>(GetLastError());
        say(cat({"clembed: cannot run ", words[0], ": ", std::system_category().message(error)}));
        return error == ERROR_FILE_NOT_FOUND ? 127 : 126;
    }
    DWORD status = 0;
    WaitForSingleObject(child.hProcess, INFINITE);
    GetExitCodeProcess(child.hProcess, &status);
    CloseHandle(child.hThread);
    CloseHandle(child.hProcess);
    return static_cast<int>(status);
}

} // namespace clembed::generator
