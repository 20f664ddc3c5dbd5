#include "core/select/effective_settings.hpp"
#include "core/support/fail.hpp"
#include "load/device_group.hpp"
#include "load/host_api.hpp"
#include "load/load.hpp"

namespace clembed {
namespace detail {
namespace {

// One program has one text, so FOR may not give its devices different settings.
void require_same_settings(const Query& first, const Query& other) {
    for (const Unit* unit : first.units) {
        const auto settings = [&](const Query& query) {
            return encode(unit == query.units.front() ? query.settings
                                                      : effective_settings(*unit, query.device, {}));
        };
        if (settings(first) != settings(other))
            fail(CL_INVALID_VALUE,
                 {"the FOR clauses of ", unit->name, " give ", describe(first.device), " and ",
                  describe(other.device), " different settings. Load it for each device"});
    }
}

Program load_for_devices(const Request& request, const Bundle& bundle,
                         const std::vector<cl_device_id>& devices) {
    const BundleStore store(bundle, request.driver.identity());
    const DeviceGroup group(request, devices,
                            [&](const Identity& device) { return program_query(request, store, device); });
    const Query& first = group.queries().front();
    for (const Query& query : group.queries()) {
        require_same_settings(first, query);
        record_load(request, store, query.device);
    }

    Search search(request, store.program().name);
    std::optional<Found> found = group.find(search, {{&store}, search.cache()}, [&](const Driver& driver) {
        return build_from_source(driver, store, first);
    });
    if (!found)
        search.give_up();
    return search.succeed(std::move(*found));
}

} // namespace
} // namespace detail

Program load(const Bundle& bundle, cl_context context, const std::vector<cl_device_id>& devices,
             const Options& options) {
    using namespace detail;
    return naming_errors(bundle.name(), [&] {
        const Request request(host_api(), context, first_of(devices), options);
        const auto turn = request.take_turn();
        return load_for_devices(request, bundle, devices);
    });
}

} // namespace clembed
