#include "load/load.hpp"

#include "core/format/recording.hpp"
#include "core/format/stored_sources.hpp"
#include "core/select/effective_settings.hpp"
#include "core/support/fail.hpp"
#include "load/blobs.hpp"
#include "load/host_api.hpp"

namespace clembed {
namespace detail {

Loading::Loading(const Request& request, const Bundle& bundle)
    : request_(request), bundle_(bundle, request.driver.identity()),
      query_(program_query(request, bundle_, request.driver.identity())),
      search_(request, bundle_.program().name), plan_(query_, {{&bundle_}, search_.cache()}, request.demand) {
}

void Loading::unpack_first_choice(Unpacker& unpacker) {
    if (const Candidate* first = plan_.peek(); first != nullptr && first->origin != Origin::source)
        first_choice_ = {first->entry.metadata.data(), unpacker.unpack(first->entry)};
}

Program Loading::finish() {
    const Driver& driver = request_.driver;
    record_load(request_, bundle_, query_.device);
    std::optional<Found> found = search_.walk(plan_, [&](const Candidate& candidate) {
        return candidate.origin == Origin::source ? build_from_source(driver, bundle_, query_)
                                                  : build_blob(driver, candidate, first_choice_);
    });
    if (!found)
        search_.give_up();
    if (found->origin == Origin::il || found->origin == Origin::source)
        search_.store_in_cache(driver, query_, *found);
    return search_.succeed(std::move(*found));
}

Query program_query(const Request& request, const BundleStore& bundle, const Identity& device) {
    if (bundle.program().library)
        fail(CL_INVALID_VALUE, {"it is a library: pass it to clembed::link(), or name its target in LINK"});
    return bundle.query(0, device, request.settings);
}

void record_load(const Request& request, const BundleStore& bundle, const Identity& device) {
    if (request.record_file.empty())
        return;
    const std::string entry =
        settings_entry("load", bundle.program().qualified_name(), device, request.settings);
    add_to_recording(request.record_file, [&](std::string_view content) {
        return contains(content, entry) ? std::string() : entry;
    });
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

Program load(const Request& request, const Bundle& bundle, Loading* begun) {
    const auto turn = request.take_turn();
    return naming_errors(bundle.name(), [&] {
        return begun != nullptr ? begun->finish() : Loading(request, bundle).finish();
    });
}

} // namespace detail

Program load(const Bundle& bundle, cl_context context, cl_device_id device, const Options& options) {
    using namespace detail;
    return load(naming_errors(bundle.name(), [&] { return Request(host_api(), context, device, options); }),
                bundle);
}

} // namespace clembed
