// The string that an application gives to clBuildProgram. Each driver splits it in its own way: `-DN='1'`
// defines N as 1 on Clover, and as the character '1' on PoCL.
#pragma once

#include "core/model/settings.hpp"

#include <optional>

namespace clembed::core {

/// The string without the folders of -I, which belong to one machine, and which a text without includes
/// cannot use. Nothing if drivers may disagree on where a folder ends. Throws Error as add_arguments() does.
std::optional<std::string> without_folders(std::string_view options);

/// What a string says beyond the Settings that clembed reads from it. Both members are empty if every driver
/// gives it the meaning that those settings have for a program of SOURCES.
struct OptionDoubts {
    /// Why drivers may read the string as other settings altogether.
    std::optional<std::string> whole_string;
    /// The -D and -U that may mean something else as a #define or #undef line, sorted. For example, a
    /// driver's header replaces `-DM_PI=M_PI_F`, but not a later `#define M_PI M_PI_F`.
    Strings definitions;
};

/// `options` has no folders. Throws Error as add_arguments() does.
OptionDoubts doubts_about(std::string_view options);

} // namespace clembed::core
