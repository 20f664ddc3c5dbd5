#include "c/handles.hpp"

#include <algorithm>

using namespace clembed;
using detail::guard;
using detail::hand_out;
using detail::options_of;
using detail::require_argument;

cl_int clembed_load(const clembed_bundle* bundle, cl_context context, cl_device_id device,
                    const clembed_options* options, clembed_program** program, clembed_error** error) {
    return hand_out(program, error, [&] {
        require_argument(bundle, "bundle");
        return load(*static_cast<const Bundle*>(bundle), context, device, options_of(options));
    });
}

cl_int clembed_load_all(const clembed_catalog* catalog, cl_context context, cl_device_id device,
                        const clembed_options* options, clembed_program** programs, clembed_error** error) {
    return guard(error, [&] {
        require_argument(catalog, "catalog");
        require_argument(programs, "programs");
        const auto& bundles = *static_cast<const Catalog*>(catalog);
        std::fill_n(programs, bundles.size(), nullptr);

        std::vector<Program> loaded = load_all(bundles, context, device, options_of(options));
        std::vector<std::unique_ptr<clembed_program>> handles(bundles.size());
        for (std::size_t i = 0, next = 0; i < bundles.size(); ++i)
            if (!bundles[i].is_library())
                handles[i] = std::make_unique<clembed_program>(clembed_program{std::move(loaded[next++])});
        for (std::size_t i = 0; i < bundles.size(); ++i)
            programs[i] = handles[i].release();
    });
}
