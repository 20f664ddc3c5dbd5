#include "worker/compiler_environment.hpp"

#include "core/vendors/vendors.hpp"

namespace clembed::generator {

Environment compiler_environment(const fs::path& folder) {
    // Clang's command takes further options and include folders from these.
    std::string removed = "CCC_OVERRIDE_OPTIONS CPATH C_INCLUDE_PATH CPLUS_INCLUDE_PATH";
    std::string redirected = "XDG_CACHE_HOME TMPDIR";
    for (const Vendor* vendor : vendors()) {
        for (const Quirks& driver : vendor->drivers) {
            removed += cat({" ", driver.injecting_variables, " ", driver.disturbing_variables});
            redirected += cat({" ", driver.cache_variables});
        }
    }
    Environment changes;
    for (const std::string& name : split(removed, ' '))
        changes[name] = std::nullopt;
    for (const std::string& name : split(redirected, ' '))
        changes[name] = folder.u8string();
    return changes;
}

} // namespace clembed::generator
