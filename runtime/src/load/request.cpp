#include "load/request.hpp"

#include "core/format/recording.hpp"
#include "core/support/fail.hpp"
#include "core/text/plain_text.hpp"
#include "core/vendors/vendors.hpp"
#include "os/locks.hpp"

namespace clembed::detail {

Request::Request(const Api& api, cl_context context, const std::vector<cl_device_id>& devices,
                 const Options& options)
    : driver(api, context, devices), cache_directory(options.cache_directory),
      record_file(fs::u8path(environment("CLEMBED_RECORD"))) {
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

bool add_to_recording(const fs::path& recording, LackingEntries choose_entries) {
    std::string lacking;
    const auto choose = [&](std::string_view content) {
        check_is_recording(content, recording.u8string());
        const std::string present = plain_text(content);
        lacking = choose_entries(present);
        // A process that was killed may have left a line unfinished.
        const bool mid_line = !lacking.empty() && !present.empty() && present.back() != '\n';
        return cat({mid_line ? "\n" : "", lacking});
    };
    try {
        extend_file(recording, choose);
    } catch (const Error& error) {
        fail(error.code(), {error.what(), ". Correct CLEMBED_RECORD, or unset it"});
    }
    return !lacking.empty();
}

} // namespace clembed::detail
