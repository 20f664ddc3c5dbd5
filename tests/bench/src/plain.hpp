// The contenders that call OpenCL themselves. Beside the harness's arguments:
//
//   mode=source     build <folder>/<program>.cl
//   mode=extract    that, and save CL_PROGRAM_BINARIES as <binaries>/<program>.bin
//   mode=binaries   read and build those files, as a hand-written cache does
//   mode=floor      build <binaries>/<program>.bin with <program>.options, both read before the clock starts
#pragma once

#include "command.hpp"

namespace bench {

void measure_plain(const Arguments& arguments);

} // namespace bench
