#include "load/load.hpp"

#include "core/format/recording.hpp"
#include "core/format/stored_sources.hpp"
#include "core/select/effective_settings.hpp"
#include "core/support/fail.hpp"
#include "load/blobs.hpp"
#include "load/host_api.hpp"
#include "load/search.hpp"

namespace clembed {
namespace detail {
namespace {

Program load_from(const Request& request, const BundleStore& bundle, Unpacked ahead) {
    const Driver& driver = request.driver;
    const Query query = program_query(request, bundle, driver.identity());
    record_load(request, bundle, query.device);

    Search search(request, bundle.program().name);
    Plan plan(query, {{&bundle}, search.cache()}, request.demand);
    std::optional<Found> found = search.walk(plan, [&](const Candidate& candidate) {
        return candidate.origin == Origin::source ? build_from_source(driver, bundle, query)
                                                  : build_blob(driver, candidate, ahead);
    });
    if (!found)
        search.give_up();
    if (found->origin == Origin::il || found->origin == Origin::source)
        search.store_in_cache(driver, query, found->built);
    return search.succeed(std::move(*found));
}

} // namespace

Query program_query(const Request& request, const BundleStore& bundle, const Identity& device) {
    if (bundle.program().library)
        fail(CL_INVALID_VALUE, {"it is a library: pass it to clembed::link(), or name its target in LINK"});
    return bundle.query(0, device, request.settings);
}

void record_load(const Request& request, const BundleStore& bundle, const Identity& device) {
    if (!request.record_file.empty())
        add_to_recording(request.record_file,
                         {load_entry(bundle.program().qualified_name(), device, request.settings)});
}

Built build_from_source(const Driver& driver, const BundleStore& bundle, const Query& query) {
    std::vector<Compilation> texts(query.units.size());
    for (std::size_t i = 0; i < texts.size(); ++i) {
        const Unit& unit = *query.units[i];
        texts[i] = i == 0 ? assemble(bundle.sources(), unit, query.settings)
                          : assemble(bundle.sources(), unit, effective_settings(unit, query.device, {}));
    }
    return driver.build_source(texts);
}

Program load(const Request& request, const Bundle& bundle, Unpacked ahead) {
    const auto turn = request.take_turn();
    return naming_errors(bundle.name(), [&] {
        return load_from(request, BundleStore(bundle, request.driver.identity()), ahead);
    });
}

} // namespace detail

Program load(const Bundle& bundle, cl_context context, cl_device_id device, const Options& options) {
    using namespace detail;
    return load(naming_errors(bundle.name(), [&] { return Request(host_api(), context, device, options); }),
                bundle);
}

} // namespace clembed
