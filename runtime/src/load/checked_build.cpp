#include "load/checked_build.hpp"

#include <clembed/clembed.hpp>

namespace clembed::detail {
namespace {

// `present` lists the kernels to check, or is null for all.
std::vector<Compilation> with_checks(std::vector<Compilation> units, const KernelChecks& checks,
                                     const Strings* present) {
    for (const KernelCheck& check : checks)
        if (present == nullptr || contains(*present, check.kernel))
            units.at(check.unit).text += check.text;
    return units;
}

} // namespace

Built build_checked(const Driver& driver, const std::vector<Compilation>& units, const KernelChecks& checks) {
    try {
        return driver.build_source(with_checks(units, checks, nullptr));
    } catch (const Error&) {
        // The text may be wrong by itself. Or a check names a type that only an absent kernel has.
    }
    const Strings present = driver.kernel_names(driver.build_source(units).program.get());
    try {
        return driver.build_source(with_checks(units, checks, &present));
    } catch (const Error& error) {
        throw Error(
            CL_INVALID_KERNEL_DEFINITION,
            "with these settings on this device, a signature or a layout differs from the one in the typed "
            "header. The compiler's message names it. Declare a VARIANT for each",
            error.build_log());
    }
}

} // namespace clembed::detail
