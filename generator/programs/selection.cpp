#include "programs/selection.hpp"

#include "system/messages.hpp"

#include <algorithm>
#include <functional>

namespace clembed::generator {

std::vector<Selector> parse_selectors(const Strings& texts) {
    std::vector<Selector> selectors;
    for (const std::string& text : texts.empty() ? Strings{"native"} : texts) {
        const Selector selector = parse_selector(text);
        if (std::none_of(selectors.begin(), selectors.end(), [&](const Selector& earlier) {
                return earlier.family == selector.family && earlier.argument == selector.argument;
            }))
            selectors.push_back(selector);
    }
    if (contains(texts, "none") && selectors.size() > 1)
        refuse({"the selector none cannot stand beside others: ", join(texts, " ")});
    return contains(texts, "none") ? std::vector<Selector>() : selectors;
}

bool needs_drivers(const std::vector<Selector>& selectors) {
    return std::any_of(selectors.begin(), selectors.end(), [](const Selector& selector) {
        return selector.compiler != Selector::Compiler::offline;
    });
}

LocalDevices devices_for(const std::vector<Selector>& selectors, const DeviceList& list) {
    if (!std::all_of(selectors.begin(), selectors.end(), std::mem_fn(&Selector::is_offline)))
        return usable_devices(list);
    for (const Error& failure : list.failures)
        warn(failure);
    return list.devices;
}

} // namespace clembed::generator
