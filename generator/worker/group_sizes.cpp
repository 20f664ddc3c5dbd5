#include "worker/group_sizes.hpp"

namespace clembed::generator {
namespace {

constexpr const char* size_probe = R"(
kernel void probe(global uint* size) {
    if ((get_global_id(0) | get_global_id(1) | get_global_id(2)) == 0)
        vstore3((uint3)(get_local_size(0), get_local_size(1), get_local_size(2)), 0, size);
})";

WorkSize parse_size(const std::string& name) {
    const Strings numbers = split(name, 'x');
    return {leading_number(numbers.at(0)), leading_number(numbers.at(1)), leading_number(numbers.at(2))};
}

} // namespace

std::string size_name(const WorkSize& size) {
    return cat({decimal(size[0]), "x", decimal(size[1]), "x", decimal(size[2])});
}

// The worker ends right after this, so nothing is released.
Strings chosen_group_sizes(const detail::Driver& driver, cl_context context, cl_device_id device,
                           const Strings& global_sizes) {
    std::array<cl_uint, 3> chosen{};
    cl_kernel kernel =
        clCreateKernel(driver.build_source({{size_probe, ""}}).program.release(), "probe", nullptr);
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, nullptr);
    cl_mem buffer = clCreateBuffer(context, CL_MEM_WRITE_ONLY, sizeof chosen, nullptr, nullptr);
    detail::check("clSetKernelArg",
                  clSetKernelArg(kernel, 0, sizeof(cl_mem), static_cast<const void*>(&buffer)));
    Strings sizes;
    for (const std::string& name : global_sizes) {
        const WorkSize global = parse_size(name);
        detail::check(
            "clEnqueueNDRangeKernel",
            clEnqueueNDRangeKernel(queue, kernel, 3, nullptr, global.data(), nullptr, 0, nullptr, nullptr));
        detail::check("clEnqueueReadBuffer", clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof chosen,
                                                                 chosen.data(), 0, nullptr, nullptr));
        sizes.push_back(size_name({chosen[0], chosen[1], chosen[2]}));
    }
    return sizes;
}

} // namespace clembed::generator
