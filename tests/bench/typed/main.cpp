// What set() costs, against the four calls of clSetKernelArg that it makes. The two take turns in one
// process.
//
//   platform=<text>   a part of the platform's name
#include "../src/command.hpp"
#include "../src/device.hpp"
#include "../src/ratios.hpp"

#include <kernels_typed.hpp>

namespace {

using namespace bench;
namespace typed = kernels::typed::particles;

void run(const Arguments& arguments) {
    const Device device(arguments["platform"]);
    const typed::advance advance(clembed::load(kernels::particles, device.context, device.id));
    cl_mem bodies = clCreateBuffer(device.context, CL_MEM_READ_WRITE, sizeof(typed::Body), nullptr, nullptr);
    const typed::Step step{{{0, -10, 0}}, 5};

    const auto set_plainly = [&](float dt) {
        cl_kernel kernel = advance.get();
        if (clSetKernelArg(kernel, 0, sizeof(cl_mem), &bodies) != CL_SUCCESS ||
            clSetKernelArg(kernel, 1, sizeof step, &step) != CL_SUCCESS ||
            clSetKernelArg(kernel, 2, sizeof dt, &dt) != CL_SUCCESS ||
            clSetKernelArg(kernel, 3, 64, nullptr) != CL_SUCCESS)
            require(false, "clSetKernelArg");
    };
    const auto set_typed = [&](float dt) { advance.set(bodies, step, dt, clembed::LocalBytes{64}); };
    const auto time_of = [](const auto& set) {
        return milliseconds([&] {
            for (int i = 0; i < 2000; ++i)
                set(static_cast<float>(i));
        });
    };
    report_number("set_ratio", median_ratio(201, [&](bool with) {
                      return with ? time_of(set_typed) : time_of(set_plainly);
                  }));
}

} // namespace

int main(int argc, char** argv) {
    return run_command(argc, argv, run);
}
