#include "targets/targets.hpp"

#include "core/model/architecture.hpp"
#include "targets/common/target.hpp"

namespace clembed::generator {

Identity offline_gpu(std::string_view platform, std::string_view vendor, std::string_view vendor_id) {
    Identity device;
    device.platform_name = platform;
    device.vendor = vendor;
    device.vendor_id = vendor_id;
    device.type = "gpu";
    device.address_bits = "64";
    return device;
}

std::vector<Selector> offline_members(const Selector& selector) {
    if (selector.kind != Selector::Kind::intel)
        return {selector};
    std::vector<Selector> members;
    for (const std::string& ip_version : intel_ip_versions(selector.argument))
        members.push_back({selector.kind, ip_version, selector.text});
    return members;
}

std::unique_ptr<Backend> make_offline_backend(const Selector& selector, const BackendContext& context) {
    switch (selector.kind) {
    case Selector::Kind::amd: return make_amd_backend(selector, context);
    case Selector::Kind::intel: return make_intel_backend(selector, context);
    case Selector::Kind::nvidia: return make_ptxas_backend(selector, context);
    case Selector::Kind::spirv: return make_spirv_backend(selector, context);
    default: refuse({"no offline compiler serves \"", selector.text, "\""});
    }
}

} // namespace clembed::generator
