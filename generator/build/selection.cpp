#include "build/selection.hpp"

#include <algorithm>
#include <functional>

namespace clembed::generator {

std::vector<Selector> parse_selectors(const Strings& texts) {
    std::vector<Selector> selectors;
    for (const std::string& text : texts) {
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
    return !std::all_of(selectors.begin(), selectors.end(), std::mem_fn(&Selector::is_offline));
}

} // namespace clembed::generator
