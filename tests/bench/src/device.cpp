#include "device.hpp"

#include <array>

namespace bench {
namespace {

template <typename Query, typename Object>
std::string text_of(Query query, Object object, cl_uint name) {
    std::array<char, 1024> text{};
    succeeds(query(object, name, text.size() - 1, text.data(), nullptr), "a query for a name");
    return text.data();
}

} // namespace

Device::Device(const std::string& platform) : id(testing::devices_of(platform).front()) {
    description = text_of(clGetDeviceInfo, id, CL_DEVICE_NAME) + " (" +
                  testing::name_of(testing::device_value<cl_platform_id>(id, CL_DEVICE_PLATFORM)) + " " +
                  text_of(clGetDeviceInfo, id, CL_DRIVER_VERSION) + ")";
    is_gpu = (testing::device_value<cl_device_type>(id, CL_DEVICE_TYPE) & CL_DEVICE_TYPE_GPU) != 0;
    cl_int status = CL_SUCCESS;
    context = clCreateContext(nullptr, 1, &id, nullptr, nullptr, &status);
    succeeds(status, "clCreateContext");
    // ROCm's offline devices have no queue. Only a launch needs one, and fails without it.
    queue = clCreateCommandQueue(context, id, 0, nullptr);
}

} // namespace bench
