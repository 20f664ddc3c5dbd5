#include "backends/common/backend.hpp"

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

} // namespace clembed::generator
