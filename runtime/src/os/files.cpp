#include "os/files.hpp"

#include "core/support/fail.hpp"
#include "core/support/strings.hpp"
#include "os/locks.hpp"
#include "os/output.hpp"

#include <cerrno>
#include <cstdio>
#include <memory>
#include <random>
#include <system_error>

#include <fcntl.h>
#include <sys/stat.h>

#ifdef _WIN32
#include <io.h>
#include <windows.h>
#else
#include <unistd.h>
#endif

namespace clembed::detail {
namespace {

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

std::error_code last_error() {
    return {errno, std::generic_category()};
}

[[noreturn]] void fail_on(std::string_view action, const fs::path& path, std::error_code error) {
    fail(CL_INVALID_VALUE, {"cannot ", action, " ", path.u8string(), ": ", error.message()});
}

#ifdef _WIN32

File open_file(const fs::path& path, int flags, const char* mode, Access /*inherited from the folder*/) {
    const int descriptor = _wopen(path.c_str(), flags | _O_BINARY | _O_NOINHERIT, _S_IREAD | _S_IWRITE);
    return File(descriptor < 0 ? nullptr : _fdopen(descriptor, mode));
}

// The C library's O_APPEND seeks and then writes, which lets another process in between.
File open_to_append(const fs::path& path) {
    HANDLE handle =
        CreateFileW(path.c_str(), FILE_APPEND_DATA | GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_WRITE,
                    nullptr, OPEN_ALWAYS, FILE_ATTRIBUTE_NORMAL, nullptr);
    if (handle == INVALID_HANDLE_VALUE)
        fail_on("write", path, {static_cast<int>(GetLastError()), std::system_category()});
    return File(_fdopen(_open_osfhandle(reinterpret_cast<intptr_t>(handle), _O_BINARY), "wb"));
}

bool seek(const File& file, std::size_t offset) {
    return _fseeki64(file.get(), static_cast<__int64>(offset), SEEK_SET) == 0;
}

// A Windows lock also blocks readers of the locked range, so this locks one byte far beyond the file's end.
void lock_until_closed(const File& file) {
    OVERLAPPED beyond{};
    beyond.OffsetHigh = 0x7FFFFFFF;
    LockFileEx(reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(file.get()))), LOCKFILE_EXCLUSIVE_LOCK, 0, 1,
               0, &beyond);
}

#else

File open_file(const fs::path& path, int flags, const char* mode, Access access) {
    const int descriptor = open(path.c_str(), flags | O_CLOEXEC, access == Access::owner ? 0600 : 0666);
    return File(descriptor < 0 ? nullptr : fdopen(descriptor, mode));
}

File open_to_append(const fs::path& path) {
    return open_file(path, O_WRONLY | O_CREAT | O_APPEND, "ab", Access::everyone);
}

bool seek(const File& file, std::size_t offset) {
    return fseeko(file.get(), static_cast<off_t>(offset), SEEK_SET) == 0;
}

// An fcntl() lock, since a forked child would inherit one from flock(). It does not exclude the process's own
// threads, and it ends when any descriptor of the file is closed. A failure is ignored: a file system without
// locks still appends each write whole.
void lock_until_closed(const File& file) {
    struct flock whole {};
    whole.l_type = F_WRLCK;
    while (fcntl(fileno(file.get()), F_SETLKW, &whole) != 0 && errno == EINTR) {
    }
}

#endif

std::error_code write_and_close(File file, std::string_view bytes) {
    if (!file)
        return last_error();
    std::setvbuf(file.get(), nullptr, _IONBF, 0);
    if (const std::error_code error = write_bytes(file.get(), bytes))
        return error;
    return std::fclose(file.release()) == 0 ? std::error_code() : last_error();
}

File open_to_read(const fs::path& path) {
    File file = open_file(path, O_RDONLY, "rb", Access::everyone);
    if (file) // Files are read whole, so a buffer would only add system calls.
        std::setvbuf(file.get(), nullptr, _IONBF, 0);
    return file;
}

std::string read_all(const File& file, const fs::path& path) {
    if (!file)
        fail_on("read", path, last_error());
    // The size is only a hint: a pipe has none, and a file may grow.
    std::error_code no_size;
    const std::uintmax_t size = fs::file_size(path, no_size);
    std::string bytes(no_size ? 0 : static_cast<std::size_t>(size) + 1, '\0');
    std::size_t filled = std::fread(bytes.data(), 1, bytes.size(), file.get());
    while (filled == bytes.size()) {
        bytes.resize(2 * filled + 4096);
        filled += std::fread(bytes.data() + filled, 1, bytes.size() - filled, file.get());
    }
    bytes.resize(filled);
    if (std::ferror(file.get()) != 0)
        fail_on("read", path, last_error());
    return bytes;
}

} // namespace

std::string read_file(const fs::path& path) {
    return read_all(open_to_read(path), path);
}

void read_file_part(const fs::path& path, std::size_t offset, char* to, std::size_t size) {
    const File file = open_to_read(path);
    if (!file || !seek(file, offset))
        fail_on("read", path, last_error());
    if (std::fread(to, 1, size, file.get()) != size)
        fail(CL_INVALID_VALUE, {"cannot read ", path.u8string(), ": it has become shorter"});
}

void write_file(const fs::path& path, std::string_view bytes, Access access) {
    fs::path temporary = path;
    temporary += cat({temporary_infix, hexadecimal(std::random_device()(), 8)});
    std::error_code error =
        write_and_close(open_file(temporary, O_WRONLY | O_CREAT | O_EXCL, "wb", access), bytes);
    if (!error)
        fs::rename(temporary, path, error);
    if (error) {
        std::error_code ignored;
        fs::remove(temporary, ignored);
        fail_on("write", path, error);
    }
}

void extend_file(const fs::path& path, FunctionRef<std::string(FunctionRef<std::string()> read)> addition) {
    static ForkSafeMutex extending;
    const auto lock = extending.lock();
    File file = open_to_append(path);
    if (!file)
        fail_on("write", path, last_error());
    lock_until_closed(file);
    std::error_code unknown;
    const bool has_content = fs::is_regular_file(path, unknown);
    // The reader stays open until the write is done, since closing it would release the lock.
    const File reader = has_content ? open_to_read(path) : nullptr;
    const std::string added = addition([&] { return has_content ? read_all(reader, path) : ""; });
    if (const std::error_code error = write_and_close(std::move(file), added))
        fail_on("write", path, error);
}

void append_to_file(const fs::path& path, std::string_view bytes) {
    if (const std::error_code error = write_and_close(open_to_append(path), bytes))
        fail_on("write", path, error);
}

std::string file_stamp(const fs::path& path) {
#ifdef __linux__
    struct stat status {};
    if (stat(path.c_str(), &status) != 0)
        return {};
    return cat({decimal(status.st_ino), " ", decimal(status.st_ctim.tv_sec), ".",
                decimal(status.st_ctim.tv_nsec), " ", decimal(status.st_mtim.tv_sec), ".",
                decimal(status.st_mtim.tv_nsec)});
#else
    std::error_code missing;
    const fs::file_time_type written = fs::last_write_time(path, missing);
    return missing ? std::string() : decimal(written.time_since_epoch().count());
#endif
}

fs::path canonical_file(const fs::path& path) {
#ifdef __linux__ // Elsewhere, canonical() also corrects the case of the name.
    if (!fs::is_symlink(path))
        return path;
#endif
    return fs::canonical(path);
}

Strings names_in(const fs::path& folder, std::size_t most) {
    Strings names;
    std::error_code error;
    const fs::directory_iterator end;
    for (fs::directory_iterator file(folder, error); !error && file != end && names.size() < most;
         file.increment(error))
        names.push_back(file->path().filename().u8string());
    return names;
}

void create_private_directories(const fs::path& path) {
    std::error_code error;
    if (path.empty() || fs::is_directory(path, error))
        return;
    if (path.has_relative_path())
        create_private_directories(path.parent_path());
#ifdef _WIN32
    const int result = _wmkdir(path.c_str());
#else
    const int result = mkdir(path.c_str(), 0700);
#endif
    if (result != 0 && errno != EEXIST)
        fail_on("create", path, last_error());
}

bool is_private(const fs::path& path) {
#ifdef _WIN32
    std::error_code error;
    return fs::exists(path, error); // Access control lists are not examined.
#else
    struct stat status {};
    return stat(path.c_str(), &status) == 0 && status.st_uid == geteuid() &&
           (status.st_mode & (S_IWGRP | S_IWOTH)) == 0;
#endif
}

} // namespace clembed::detail
