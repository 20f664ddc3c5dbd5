#include "programs/selection.hpp"

#include "system/messages.hpp"

#include <algorithm>
#include <functional>

namespace clembed::generator {

Selector parse_new_selector(std::string_view text) {
    Selector selector = parse_selector(text);
    if (selector.family == "amd" && contains(selector.argument, "-generic"))
        refuse(
            {"\"", text,
             "\" is not a selector: no GPU reports a generic target, and its code needs a later version "
             "of code objects than clembed makes. Use amd:all, or name each processor, as in amd:gfx1030"});
    return selector;
}

std::vector<Selector> parse_selectors(const Strings& texts) {
    std::vector<Selector> selectors;
    for (const std::string& text : texts.empty() ? Strings{"native"} : texts) {
        const Selector written = parse_new_selector(text);
        for (const Selector& selector :
             written.kind == Selector::Kind::every_family ? family_selectors() : std::vector{written})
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
