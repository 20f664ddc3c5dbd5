#include "load/load.hpp"

#include "core/format/recording.hpp"
#include "core/format/stored_sources.hpp"
#include "core/select/effective_settings.hpp"
#include "core/support/fail.hpp"
#include "load/host_api.hpp"
#include "load/search.hpp"
#include "stores/bundle_store.hpp"

namespace clembed {
namespace detail {
namespace {

Built build_from_source(const Driver& driver, const BundleStore& bundle, const Query& query) {
    std::vector<Compilation> texts(query.units.size());
    for (std::size_t i = 0; i < texts.size(); ++i) {
        const Unit& unit = *query.units[i];
        texts[i] = assemble(bundle.sources(), unit,
                            i == 0 ? query.settings : effective_settings(unit, query.device, {}));
    }
    return driver.build_source(texts);
}

// A failure is not passed over: the user would capture from an incomplete recording without knowing.
void record(const Request& request, const ProgramInfo& program) {
    try {
        append_to_file(request.record_file, record_line(program.qualified_name(), request.settings));
    } catch (const Error& error) {
        fail(error.code(), {error.what(), ". Correct CLEMBED_RECORD, or unset it"});
    }
}

Program load_from(const Request& request, const BundleStore& bundle) {
    const ProgramInfo& program = bundle.program();
    if (program.library)
        fail(CL_INVALID_VALUE, {"it is a library: pass it to clembed::link(), or name its target in LINK"});
    const Query query = bundle.query(0, request.driver.identity(), request.settings);
    if (!request.record_file.empty())
        record(request, program);

    Search search(request, program.name);
    Plan plan(query, {{&bundle}, search.cache()}, request.demand);
    std::optional<Found> found = search.walk(plan, [&](const Candidate& candidate) {
        return candidate.origin == Origin::source ? build_from_source(request.driver, bundle, query)
                                                  : search.build_blob(candidate);
    });
    if (!found)
        search.give_up();
    if (found->origin == Origin::il || found->origin == Origin::source)
        search.store_in_cache(query, found->built);
    return search.succeed(std::move(*found));
}

} // namespace

Program load(const Request& request, const Bundle& bundle) {
    const auto turn = request.take_turn();
    return naming_errors(bundle.name(),
                         [&] { return load_from(request, BundleStore(bundle, request.driver.identity())); });
}

} // namespace detail

Program load(const Bundle& bundle, cl_context context, cl_device_id device, const Options& options) {
    using namespace detail;
    return load(naming_errors(bundle.name(), [&] { return Request(host_api(), context, device, options); }),
                bundle);
}

} // namespace clembed
