#include "core/model/architecture.hpp"

namespace clembed::core {

bool runs_on(const Architecture& code, const Architecture& device) {
    for (const std::string& feature : code.features)
        if (!contains(device.features, feature))
            return false;
    return !code.processor.empty() && code.processor == device.processor;
}

} // namespace clembed::core
