#include "load/request.hpp"

#include "core/format/recording.hpp"
#include "core/support/fail.hpp"
#include "core/text/plain_text.hpp"
#include "core/vendors/vendors.hpp"
#include "os/locks.hpp"

namespace clembed::detail {

Strings active_recordings() {
    const std::string own = environment("CLEMBED_RECORD");
    Strings files = own.empty() ? Strings() : split(environment(outer_recordings_variable), '\n');
    if (!own.empty())
        files.push_back(own);
    return files;
}

Request::Request(const Api& api, cl_context context, const std::vector<cl_device_id>& devices,
                 const Options& options)
    : driver(api, context, devices), cache_directory(options.cache_directory) {
    for (const std::string& definition : options.definitions)
        settings.define(parse_definition(definition));
    settings.add_arguments(split_arguments(options.build_options));

    const std::string force = environment("CLEMBED_FORCE");
    if (!force.empty() && !has_word("source embedded", force))
        fail(CL_INVALID_VALUE, {"CLEMBED_FORCE is \"", force, "\"; it must be source or embedded"});
    if (force == "source")
        demand = Demand::source;
    else if (force == "embedded" || options.require_embedded)
        demand = Demand::embedded;

    if (cache_directory.empty())
        cache_directory = fs::u8path(environment("CLEMBED_CACHE_DIR"));
}

std::unique_lock<std::mutex> Request::lock_driver() const {
    static ForkSafeMutex mutex;
    return quirks_of(driver.identity()).threads == Threads::crash ? mutex.lock()
                                                                  : std::unique_lock<std::mutex>();
}

bool add_to_recordings(const Strings& recordings, LackingEntries choose_entries) {
    bool has_added = false;
    for (const std::string& recording : recordings) {
        const auto choose = [&](std::string_view content) {
            check_is_recording(content, recording);
            const std::string present = plain_text(content);
            const std::string lacking = choose_entries(present);
            has_added |= !lacking.empty();
            // A process that was killed may have left a line unfinished.
            const bool mid_line = !lacking.empty() && !present.empty() && present.back() != '\n';
            return cat({mid_line ? "\n" : "", lacking});
        };
        try {
            extend_file(fs::u8path(recording), choose);
        } catch (const Error& error) {
            fail(error.code(), {error.what(), ". Correct CLEMBED_RECORD, or unset it"});
        }
    }
    return has_added;
}

} // namespace clembed::detail
