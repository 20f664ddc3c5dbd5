// Plain OpenCL, with no word of clembed. Run it with CLEMBED_LOG=1 to see which programs are served.
//
//   unedited <exponent>...
#include "powers.hpp"

#include <iostream>

int main(int argc, char** argv) try {
    for (int i = 1; i < argc; ++i) {
        const unsigned long exponent = std::stoul(argv[i]);
        const cl::Program program(write_power_kernel(exponent));
        program.build();
        std::cout << "3^" << exponent << " = " << power_of_three(program, exponent) << '\n';
    }
} catch (const std::exception& error) {
    std::cerr << "unedited: " << error.what() << '\n';
    return 1;
}
