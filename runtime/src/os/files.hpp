// Reading and writing files. Every difference between POSIX and Windows stays in files.cpp.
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

/// Reads `size` bytes from `offset` on. Throws Error, also if the file ends before that.
void read_file_part(const fs::path& path, std::size_t offset, char* to, std::size_t size);

/// Who may read and write a new file. `everyone` leaves that to the umask.
enum class Access { everyone, owner };

/// write_file() first writes `<name>.tmp-<random>`, and then renames that file.
inline constexpr std::string_view temporary_infix = ".tmp-";

/// Replaces the file in one step: a reader sees the old content or the new.
void write_file(const fs::path& path, std::string_view bytes, Access access = Access::everyone);

/// Appends what `addition` returns, which gets a function to read the file with. The file is locked
/// meanwhile, so other threads and processes that call this wait.
void extend_file(const fs::path& path, FunctionRef<std::string(FunctionRef<std::string()> read)> addition);

/// Appends without taking the lock. A short write is not interleaved with those of other processes.
void append_to_file(const fs::path& path, std::string_view bytes);

/// A text that changes when the file does, even if its time is set back. Empty if there is no such file.
std::string file_stamp(const fs::path& path);

/// As fs::canonical(), but quicker, for a file whose folder is canonical already.
fs::path canonical_file(const fs::path& path);

/// Up to `most` names of a folder's entries, in no order. On an error, the names that were read so far.
Strings names_in(const fs::path& folder, std::size_t most = SIZE_MAX);

/// Creates the folder and its missing parents, with access for the owner alone.
void create_private_directories(const fs::path& path);

/// Whether the file or folder belongs to this user, and nobody else can write to it.
bool is_private(const fs::path& path);

} // namespace clembed::detail
