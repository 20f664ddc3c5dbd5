// The contenders of plain.hpp, in an executable without clembed.
#include "plain.hpp"

int main(int argc, char** argv) {
    return bench::run_command(argc, argv, bench::measure_plain);
}
