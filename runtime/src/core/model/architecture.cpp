#include "core/model/architecture.hpp"

namespace clembed::core {
namespace {

// Each IP version, then its names. FOR is matched at run time, where there is no ocloc to ask.
constexpr std::string_view intel_devices =
    "9.0.9 skl,9.1.9 kbl,9.2.9 cfl,9.3.0 apl,9.4.0 glk,9.5.0 whl,9.6.0 aml,9.7.0 cml,11.0.0 icllp,"
    "11.2.0 ehl jsl,12.0.0 tgllp tgl,12.1.0 rkl,12.2.0 adl-s rpl-s,12.3.0 adl-p rpl-p,12.4.0 adl-n,"
    "12.10.0 dg1,12.55.8 dg2 dg2-g10 acm-g10 ats-m150,12.56.5 dg2 dg2-g11 acm-g11 ats-m75,"
    "12.57.0 dg2 dg2-g12 acm-g12,12.60.7 pvc,12.70.4 mtl mtl-u mtl-s arl-u arl-s,12.71.4 mtl mtl-h,"
    "12.74.4 arl-h,20.1.0 bmg bmg-g21,20.2.0 bmg bmg-g31,20.4.4 lnl-m,30.0.4 ptl ptl-h,30.1.0 ptl ptl-u";

} // namespace

bool amd_target_fits(std::string_view target, std::string_view device_name) {
    // The processor must be the same. A feature that the target leaves out may be on or off.
    const Strings parts = split(device_name, ':');
    if (parts.empty() || take_until(target, ':') != parts.front())
        return false;
    while (!target.empty())
        if (!contains(parts, take_until(target, ':')))
            return false;
    return true;
}

Strings intel_ip_versions(std::string_view name) {
    if (name.find_first_not_of("0123456789.") == name.npos)
        return split(name, '.').size() == 3 ? Strings{std::string(name)} : Strings();
    Strings versions;
    for (std::string_view rows = intel_devices; !rows.empty();)
        if (std::string_view row = take_until(rows, ','); has_word(row, name))
            versions.emplace_back(take_until(row, ' '));
    return versions;
}

std::string intel_architecture(std::string_view ip_version) {
    const std::uint32_t architecture = leading_number(take_until(ip_version, '.'));
    const std::uint32_t release = leading_number(take_until(ip_version, '.'));
    return "0x" + hexadecimal(architecture << 22 | release << 14 | leading_number(ip_version), 8);
}

} // namespace clembed::core
