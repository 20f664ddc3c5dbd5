// The same kernels through clembed::build().
//
//   with_build <exponent>...
#include "powers.hpp"

#include <kernels.hpp>

#include <iostream>

int main(int argc, char** argv) try {
    const cl::Context context = cl::Context::getDefault();
    const cl::Device device = cl::Device::getDefault();
    for (int i = 1; i < argc; ++i) {
        const unsigned long exponent = std::stoul(argv[i]);
        clembed::Program program =
            clembed::build(kernels::catalog, write_power_kernel(exponent), context(), device());
        const cl_uint value = power_of_three(cl::Program(program.release()), exponent);
        std::cout << "3^" << exponent << " = " << value << ", " << to_string(program.origin()) << '\n';
    }
} catch (const std::exception& error) {
    std::cerr << "with_build: " << error.what() << '\n';
    return 1;
}
