#include "commands/flags.hpp"
#include "core/format/recording.hpp"
#include "intercept/variables.hpp"
#include "load/request.hpp"
#include "system/foreground.hpp"
#include "system/messages.hpp"
#include "system/outputs.hpp"
#include "system/scratch_directory.hpp"

#include <algorithm>

namespace clembed::generator {
namespace {

// The first word that is neither a flag nor a flag's value starts the command, whose own flags are not ours.
Strings take_command(Strings& words) {
    std::size_t end = 0;
    while (end < words.size() && words[end] != "--" &&
           (starts_with(words[end], "-") || starts_with(words[end], "@")))
        end += has_word("--record --pack --cache", words[end]) ? 2U : 1U;
    if (end >= words.size())
        return {};
    Strings command(words.begin() + static_cast<std::ptrdiff_t>(words[end] == "--" ? end + 1 : end),
                    words.end());
    words.resize(end);
    return command;
}

fs::path interception_library() {
    const fs::path folder = own_executable().parent_path();
    const fs::path installed = (folder / CLEMBED_RUN_FOLDER / CLEMBED_RUN_LIBRARY).lexically_normal();
    for (const fs::path& library : {folder / CLEMBED_RUN_LIBRARY, installed})
        if (fs::is_regular_file(library))
            return library;
    refuse(
        {installed.u8string(), " is missing. Install clembed as a whole, or build the target clembed_run"});
}

// For a variable that lists what each `clembed run` around this one has asked for.
void add_line(const char* variable, const std::string& line) {
    set_environment(variable, join(split(cat({environment(variable), "\n", line}), '\n'), "\n"));
}

void put_first(const char* variable, const std::string& item) {
    const std::string rest = environment(variable);
    set_environment(variable, cat({item, std::string(rest.empty() ? 0 : 1, detail::list_separator), rest}));
}

// Sets the environment variables that turn on interception in the command and its children, and owns their
// temporary files.
class Interception {
public:
    // If the file for the counts cannot be made, as on a full disk, the command still runs.
    Interception() {
        try {
            tally_ = scratch_.emplace().path() / "tally";
            write_file(tally_, "");
        } catch (const Error& error) {
            warn(cat({"programs are not counted: ", error.what()}));
            tally_.clear();
        }
        add_line(detail::tally_variable, tally_.u8string());
    }

    void list(const char* variable, const fs::path& file) {
        put_first(variable, listable(fs::absolute(file)));
    }

    // LD_PRELOAD also ends a path at a space. But it can name the library alone, if its folder is searched.
    void preload(const fs::path& library) {
        const fs::path path = fs::u8path(listable(library));
        const bool has_space = contains(path.u8string(), " ");
        if (has_space)
            put_first("LD_LIBRARY_PATH", path.parent_path().u8string());
        put_first("LD_PRELOAD", (has_space ? path.filename() : path).u8string());
    }

    void say_tally() const {
        std::error_code error;
        if (!fs::exists(tally_, error))
            return;
        const std::string events = read_file(tally_);
        const auto count = [&](detail::Event event) {
            return decimal(std::count(events.begin(), events.end(), static_cast<char>(event)));
        };
        say_reasons();
        if (contains(events, std::string(1, static_cast<char>(detail::Event::own_binary))))
            say(cat({"clembed: ", count(detail::Event::own_binary), " from the application's own binaries",
                     environment("CLEMBED_RECORD").empty()
                         ? ""
                         : ". To record those, empty its cache and run it again"}));
        say(cat({"clembed: programs: ", count(detail::Event::served), " served, ",
                 count(detail::Event::compiled), " compiled, ", count(detail::Event::recorded),
                 " recorded"}));
    }

private:
    void say_reasons() const {
        const fs::path file = fs::u8path(tally_.u8string() + detail::reasons_suffix);
        std::map<std::string, std::size_t> counts;
        for (const std::string& reason : split(fs::exists(file) ? read_file(file) : "", '\n'))
            ++counts[reason];
        for (const auto& [reason, count] : counts)
            say(cat({"clembed: ", decimal(count), " ", reason}));
    }

    // A path that can stand in a list such as CLEMBED_PACKS, which has no quoting. A path with a separator is
    // replaced by a symbolic link to it.
    std::string listable(const fs::path& file) {
        const std::string separators = std::string(1, detail::list_separator);
        if (file.u8string().find_first_of(separators) == std::string::npos)
            return file.u8string();
        fs::path& link = links_[file];
        if (link.empty() && scratch_) {
            const std::string name = replace_all(file.filename().u8string(), separators, "_");
            link = scratch_->path() / fs::u8path(cat({decimal(links_.size()), "-", name}));
            fs::create_symlink(file, link);
        }
        if (link.empty() || link.u8string().find_first_of(separators) != std::string::npos)
            refuse({"the path ", file.u8string(), " has the character \"", separators,
                    "\". Move the file, or set TMPDIR to a folder that has none"});
        return link.u8string();
    }

    std::optional<ScratchDirectory> scratch_;
    fs::path tally_;
    std::map<fs::path, fs::path> links_;
};

} // namespace

int run_run(const Invocation& invocation) {
    fs::path recording;
    std::vector<fs::path> packs;
    fs::path cache;
    po::options_description flags = make_flags();
    auto add = flags.add_options();
    add("record", path_into(recording, "file"),
        "Add the programs that the command builds to this recording.");
    add("pack", paths_into(packs, "file"), "Serve this pack's blobs, which executes its code. Repeatable.");
    add("cache", path_into(cache, "dir"), "Keep there what had to compile, and serve it next time.");
    Invocation own = invocation;
    const Strings command = take_command(own.words);
    if (!parse_flags(own, flags))
        return 0;
    if (command.empty())
        refuse({"the command to run is missing. See --help"});

    // The command may run for hours, so a recording that has nowhere to go is refused now.
    if (!recording.empty()) {
        recording = fs::absolute(recording);
        check_outputs({recording}, {packs});
        if (!fs::is_directory(recording.parent_path()))
            refuse({"cannot write ", recording.u8string(), ": its folder does not exist"});
        if (fs::exists(recording))
            check_is_recording(read_file(recording), recording.u8string());
        add_line(detail::outer_recordings_variable, environment("CLEMBED_RECORD"));
        set_environment("CLEMBED_RECORD", recording.u8string());
    }
    if (!cache.empty())
        set_environment("CLEMBED_CACHE_DIR", fs::absolute(cache).u8string());
    const fs::path library = interception_library();
    Interception interception;
    interception.list("OPENCL_LAYERS", library);
#ifdef __ELF__
    interception.preload(library);
    // GCC's AddressSanitizer refuses to start behind a preloaded library, though this one replaces no
    // allocator.
    set_environment("ASAN_OPTIONS", "verify_asan_link_order=0:" + environment("ASAN_OPTIONS"));
#endif
    std::for_each(packs.rbegin(), packs.rend(),
                  [&](const fs::path& pack) { interception.list(detail::packs_variable, pack); });

    const int status = run_in_foreground(command);
    interception.say_tally();
    return status;
}

} // namespace clembed::generator
