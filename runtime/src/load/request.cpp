#include "load/request.hpp"

#include "core/support/fail.hpp"
#include "core/vendors/vendors.hpp"
#include "os/locks.hpp"

namespace clembed::detail {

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

} // namespace clembed::detail
