#include "../src/embedded.hpp"
#include "../src/plain.hpp"

#include <workload_kernels.h>
#include <workload_kernels.hpp>

int main(int argc, char** argv) {
    return bench::run_command(argc, argv, [](const bench::Arguments& arguments) {
        const std::string mode = arguments["mode"];
        if (mode == "source")
            bench::measure_plain(arguments);
        else if (mode == "c" || mode == "c_build")
            bench::measure_c_catalog(arguments, workload_kernels_catalog);
        else
            bench::measure_catalog(arguments, workload_kernels::catalog);
    });
}
