#include "load/recorder.hpp"

#include "core/format/recording.hpp"
#include "core/support/fail.hpp"
#include "core/text/plain_text.hpp"
#include "os/locks.hpp"

#include <list>
#include <utility>

namespace clembed::detail {
namespace {

// A recording, as this process last left it.
class KnownRecording {
public:
    explicit KnownRecording(std::string name) : name_(std::move(name)) {}

    const std::string& name() const { return name_; }

    bool add(LackingEntries choose_entries) {
        const fs::path path = fs::u8path(name_);
        std::string lacking;
        extend_file(path, [&](FunctionRef<std::string()> read) {
            // The size tells of an append that came too soon to change the file's time.
            std::error_code no_size;
            const std::string old_stamp = std::exchange(stamp_, file_stamp(path));
            if (stamp_ != old_stamp || fs::file_size(path, no_size) != content_.size())
                catch_up(read());
            lacking = choose_entries(index_);
            // A process that was killed may have left a line unfinished.
            if (!lacking.empty() && !content_.empty() && content_.back() != '\n')
                lacking.insert(0, "\n");
            return lacking;
        });
        if (lacking.empty())
            return false;
        stamp_ = file_stamp(path);
        content_ += lacking;
        index_.add(lacking);
        return true;
    }

private:
    void catch_up(std::string content) {
        check_is_recording(content, name_);
        const bool was_extended = starts_with(content, content_);
        if (!was_extended)
            index_ = {};
        index_.add(plain_text(std::string_view(content).substr(was_extended ? content_.size() : 0)));
        content_ = std::move(content);
    }

    std::string name_;
    std::string stamp_;
    std::string content_;
    RecordingIndex index_;
};

// A thread takes a recording out of this list while it adds to it. So after a failure, or in a child that was
// forked meanwhile, the recording is unknown, and never half known.
std::list<KnownRecording>& known_recordings() {
    static auto* const known = new std::list<KnownRecording>; // Threads may outlive exit().
    return *known;
}

std::list<KnownRecording> take_recording(const std::string& name) {
    const auto lock = lock_shared_data();
    std::list<KnownRecording>& known = known_recordings();
    auto place = known.begin();
    while (place != known.end() && place->name() != name)
        ++place;
    std::list<KnownRecording> taken;
    if (place != known.end())
        taken.splice(taken.end(), known, place);
    else
        taken.emplace_back(name);
    return taken;
}

void put_back(std::list<KnownRecording>& taken) {
    const auto lock = lock_shared_data();
    known_recordings().splice(known_recordings().end(), taken);
}

} // namespace

Strings active_recordings() {
    const std::string own = environment("CLEMBED_RECORD");
    Strings files = own.empty() ? Strings() : split(environment(outer_recordings_variable), '\n');
    if (!own.empty())
        files.push_back(own);
    return files;
}

bool add_to_recordings(const Strings& recordings, LackingEntries choose_entries) try {
    static ForkSafeMutex adding;
    bool has_added = false;
    for (const std::string& name : recordings) {
        const auto lock = adding.lock();
        std::list<KnownRecording> taken = take_recording(name);
        has_added |= taken.front().add(choose_entries);
        put_back(taken);
    }
    return has_added;
} catch (const Error& error) {
    fail(error.code(), {error.what(), ". Correct CLEMBED_RECORD, or unset it"});
}

} // namespace clembed::detail
