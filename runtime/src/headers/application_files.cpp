#include "headers/application_files.hpp"

#include "core/format/written_build.hpp"
#include "core/support/fail.hpp"
#include "core/text/plain_text.hpp"

#include <algorithm>
#include <utility>

namespace clembed::detail {
namespace {

// Some drivers carry clang's own headers, among them those for every processor's intrinsics.
bool may_be_a_compilers_header(std::string_view name) {
    return contains(name, "intrin") || starts_with_any(name, "__ arm opencl-c std riscv_ hexagon_ wasm_") ||
           has_word(
               "altivec.h builtins.h cet.h cpuid.h float.h hlsl.h inttypes.h iso646.h limits.h mm3dnow.h "
               "mm_malloc.h msa.h ptrauth.h tgmath.h unwind.h vadefs.h varargs.h",
               name);
}

[[noreturn]] void give_up(std::initializer_list<std::string_view> reason) {
    fail(CL_INVALID_VALUE, reason);
}

Paths as_paths(const Strings& folders) {
    Paths paths;
    for (const std::string& folder : folders)
        paths.push_back(fs::u8path(folder));
    return paths;
}

// ROCm runs clang's own command, which also searches the folders of these variables. Oclgrind searches
// `include`.
Paths system_folders() {
    return as_paths(split(cat({"include:/usr/include:/usr/local/include:", driver_environment("CPATH"), ":",
                               driver_environment("C_INCLUDE_PATH")}),
                          ':'));
}

// Clang searches such a folder last, wherever its -I stands.
bool has_a_system_folder(const Strings& folders) {
    for (const fs::path& system : folders.size() > 1 ? system_folders() : Paths())
        for (const std::string& folder : folders)
            if (std::error_code missing; fs::equivalent(system, fs::u8path(folder), missing))
                return true;
    return false;
}

bool are_the_same(const FoundFile& one, const FoundFile& other) {
    return !one.is_in_memory && !other.is_in_memory &&
           fs::equivalent(fs::absolute(one.path).parent_path(), fs::absolute(other.path).parent_path());
}

} // namespace

ApplicationFiles::ApplicationFiles(std::string_view options, const Settings& settings,
                                   std::vector<HeaderProgram> programs, const Quirks& driver)
    : search_(as_paths(settings.folders)), programs_(std::move(programs)), driver_(driver),
      has_quoted_folders_(!settings.folders.empty() && options.find_first_of("\"'\\\t\n") != options.npos),
      is_order_unsure_(has_quoted_folders_ || has_a_system_folder(settings.folders)) {}

FlatTree ApplicationFiles::resolve(std::string_view text, Settings settings) {
    settings.folders.clear(); // They are searched here, and not left to the driver.
    FlatTree result = flatten_from(
        [&] { return std::vector<FileId>{add_text(application_text_name, std::string(text))}; }, settings);
    require_certainty(settings);
    return result;
}

// If a driver does not find a header that this does, an #include fails, and serving the text does no harm.
// But __has_include and #include_next would go on with another answer.
void ApplicationFiles::require_certainty(const Settings& settings) const {
    const bool tests_headers = contains(join(to_arguments(settings), " "), "__has") ||
                               std::any_of(files().begin(), files().end(),
                                           [](const File& file) { return contains(file.text, "__has_i"); });
    if (tests_headers && system_header_)
        give_up({"it has __has_include, and the driver may have a ", *system_header_, " of its own"});
    if (tests_headers && (has_quoted_folders_ || !programs_.empty()))
        give_up({"drivers differ on __has_include with header programs or with quotes in the options"});
    if (has_searched_on_ && (has_left_the_folders_ || is_order_unsure_))
        give_up({"drivers differ on where its #include_next goes on"});
}

// The stamp is that of the first look, so that have_changed() sees every change since.
ApplicationFiles::Seen& ApplicationFiles::note_seen(const fs::path& path) {
    const auto [seen, is_new] = seen_.try_emplace(path);
    if (is_new)
        seen->second.stamp = file_stamp(path);
    return seen->second;
}

// Whether the header `name` is at this path.
bool ApplicationFiles::look_at(const fs::path& path, const fs::path& name) {
    const fs::path whole = working_directory_ / path;
    // Intel's drivers lay the header programs over the disk.
    for (const HeaderProgram& program : programs_)
        if (const fs::path own = fs::u8path(program.name);
            (own != name || own.is_absolute()) &&
            fs::absolute(own).lexically_normal() == whole.lexically_normal())
            give_up({"drivers differ on whether the header program ", program.name, " hides a file"});
    if (note_seen(whole).stamp.empty())
        return false;
    std::error_code missing;
    const fs::file_status status = fs::status(path, missing);
    if (fs::is_other(status))
        give_up({"its header ", name.u8string(), " is a device or a pipe"});
    return fs::is_regular_file(status);
}

const HeaderProgram* ApplicationFiles::program_named(const fs::path& name) const {
    const HeaderProgram* found = nullptr;
    for (const HeaderProgram& program : programs_) {
        if (fs::u8path(program.name).lexically_normal() != name.lexically_normal())
            continue;
        if (found != nullptr && *found->text != *program.text)
            give_up({"two of its header programs are named ", program.name});
        found = &program;
    }
    return found;
}

// Every driver looks first in the folder of the header that has the #include.
std::optional<FoundFile> ApplicationFiles::search_beside(const FoundFile& includer,
                                                         const std::string& spelling) {
    const fs::path name = header_path(spelling);
    if (!name.is_absolute() && !starts_with(spelling, "\""))
        return std::nullopt;
    const fs::path path = includer.path.parent_path() / name;
    if (name.is_absolute() || !includer.is_in_memory)
        return look_at(path, name) ? std::optional(FoundFile{path, includer.next_directory, true})
                                   : std::nullopt;
    if (!includer.path.has_parent_path())
        return std::nullopt;
    if (look_at(path, path))
        give_up({"drivers differ on whether a header program finds the file ", path.u8string()});
    return program_named(path) != nullptr ? std::optional(FoundFile{path.lexically_normal(), 0, true, true})
                                          : std::nullopt;
}

// Each file that some driver may take.
std::vector<FoundFile> ApplicationFiles::search_elsewhere(const FoundFile& includer,
                                                          const std::string& spelling) {
    const fs::path name = header_path(spelling);
    std::vector<FoundFile> found;
    for (FoundFile& place : search_.places(includer, spelling))
        if (!place.is_beside && (found.empty() || is_order_unsure_) && look_at(place.path /= name, name))
            found.push_back(std::move(place));

    if (look_at(name, name)) {
        const bool is_searched =
            driver_.searches_working_directory == WorkingDirectory::always ||
            (driver_.searches_working_directory == WorkingDirectory::for_quotes_in_the_text &&
             includer.path.empty() && starts_with(spelling, "\""));
        if (found.empty() && !is_searched)
            give_up(
                {"it is not known whether this driver finds ", name.u8string(), " in the working directory"});
        found.push_back({name});
        has_left_the_folders_ = true;
    }
    if (program_named(name) != nullptr) {
        if (name != name.lexically_normal() ||
            (driver_.header_programs_need_quotes && !starts_with(spelling, "\"")))
            give_up({"this driver may not find the header program ", spelling});
        found.push_back({name.lexically_normal(), 0, false, true});
        has_left_the_folders_ = true;
    }
    return found;
}

std::optional<FoundFile> ApplicationFiles::search(const FoundFile& includer, const std::string& spelling) {
    has_searched_ = true;
    has_searched_on_ |= starts_with(spelling, "next");
    if (fs::path::preferred_separator == '/' && contains(spelling, "\\"))
        give_up({"drivers differ on the backslash in ", spelling});
    if (starts_with(header_name(spelling), "opencl-c"))
        give_up({"some drivers have a ", header_name(spelling), " of their own"});
    if (std::optional<FoundFile> beside = search_beside(includer, spelling))
        return beside;
    const fs::path name = header_path(spelling);
    const std::vector<FoundFile> found =
        name.is_absolute() ? std::vector<FoundFile>() : search_elsewhere(includer, spelling);
    if (found.empty()) {
        note_missing(name);
        return std::nullopt;
    }
    for (auto other = found.begin() + 1; other != found.end(); ++other)
        if (!are_the_same(found.front(), *other))
            give_up({"drivers differ on which ", name.u8string(), " they take, and there are two"});
    return found.front();
}

void ApplicationFiles::note_missing(const fs::path& name) {
    const Paths folders = system_folders();
    if (may_be_a_compilers_header(name.u8string()) ||
        std::any_of(folders.begin(), folders.end(),
                    [&](const fs::path& folder) { return is_file(folder / name); }))
        system_header_ = name.u8string();
}

std::string ApplicationFiles::read(const FoundFile& file) {
    const std::string bytes = file.is_in_memory ? *program_named(file.path)->text : read_file(file.path);
    if (!file.is_in_memory)
        note_seen(file.path).bytes = digest(bytes);
    if (const std::optional<std::string> doubt = doubt_about_file(without_terminators(bytes)))
        give_up({"in the header ", file.path.filename().u8string(), ", ", *doubt});
    return plain_text(bytes);
}

// The flattener needs to know which files share a folder, but a recording must not say where that is.
fs::path ApplicationFiles::name_for(const FoundFile& file, const fs::path& /*included_as*/) {
    const std::size_t number =
        folder_numbers_.try_emplace(file.path.parent_path(), folder_numbers_.size() + 1).first->second;
    return decimal(number) / file.path.filename();
}

// A stamp shows a file that was changed and then restored. The bytes show a change within one tick of the
// clock.
bool ApplicationFiles::have_changed() const {
    return fs::current_path() != working_directory_ ||
           std::any_of(seen_.begin(), seen_.end(), [](const auto& entry) {
               const auto& [path, seen] = entry;
               return file_stamp(path) != seen.stamp ||
                      (seen.bytes && digest(read_file(path)) != *seen.bytes);
           });
}

} // namespace clembed::detail
