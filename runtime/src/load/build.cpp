// clembed::build(), for text that is made at run time.
#include "core/text/plain_text.hpp"
#include "load/host_api.hpp"
#include "load/text_search.hpp"
#include "stores/catalog_store.hpp"

namespace clembed {

Program build(const Catalog& catalog, const Text& text, cl_context context,
              const std::vector<cl_device_id>& devices, const Options& options) {
    using namespace detail;
    return naming_errors("build", [&] {
        const Request request(host_api(), context, devices, options);
        const auto lock = request.lock_driver();
        const Spelling spelling = spelling_of(options.build_options, options.definitions);
        const auto source = std::make_shared<const ApplicationText>(
            std::make_shared<const std::string>(text.view()), spelling, std::vector<HeaderProgram>(),
            request.driver.identity());
        const CatalogStore store(catalog);
        TextSearch search(request, {{source}}, {&store});
        std::optional<Found> found = search.find([&] {
            return request.driver.build_source({with_prelude({without_terminators(text.view()), spelling})});
        });
        // A text that does not compile is left out, since it would fail the next build of the application.
        if (!request.recordings.empty() && found && !source->files_have_changed())
            search.record();
        return search.search().result(std::move(found));
    });
}

Program build(const Catalog& catalog, const Text& text, cl_context context, cl_device_id device,
              const Options& options) {
    return build(catalog, text, context, std::vector<cl_device_id>{device}, options);
}

} // namespace clembed
