// Files. What differs between POSIX and Windows is in files.cpp.
#pragma once

#include "core/support/function_ref.hpp"
#include "core/support/strings.hpp"
#include "os/environment.hpp"

#include <filesystem>
#include <string>
#include <string_view>

namespace clembed::detail {

using namespace core;

namespace fs = std::filesystem;

/// Throws Error with the path and the system's reason.
std::string read_file(const fs::path& path);

enum class Access { everyone, owner };

/// What write_file() puts between a file's name and a random number while the file is incomplete.
inline constexpr std::string_view temporary_infix = ".tmp-";

/// Replaces the file in one step: a reader sees the old content or the new.
void write_file(const fs::path& path, std::string_view bytes, Access access = Access::everyone);

/// Appends what `addition` makes of the file's content. Other processes and threads that do the same wait.
void extend_file(const fs::path& path, FunctionRef<std::string(std::string_view)> addition);

/// Appends without reading or waiting. A few bytes do not mix with those of other writers.
void append_to_file(const fs::path& path, std::string_view bytes);

/// The names in a folder, in no order, and no more than `most`. An error ends the list.
Strings names_in(const fs::path& folder, std::size_t most = SIZE_MAX);

/// Creates the folder and its missing parents, for the owner alone.
void create_private_directories(const fs::path& path);

/// Whether it belongs to this user, and nobody else can write to it.
bool is_private(const fs::path& path);

} // namespace clembed::detail
