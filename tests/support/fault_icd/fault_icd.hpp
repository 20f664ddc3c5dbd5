// An OpenCL driver that forwards to a real one and misbehaves on request. The real ICD loader opens it, in
// front of PoCL or of any one driver:
//
//   with_drivers $<TARGET_FILE:clembed_fault_icd> <command>...
//   with_drivers oclgrind tests/support/fault_icd/interpose $<TARGET_FILE:clembed_fault_icd> <command>...
//
// It is controlled by environment variables, so child processes obey too. All but the first are read at every
// call: a test may change them while it runs. Each name starts with CLEMBED_FAULT_.
//
//   DRIVER=<library>         The real driver. Default: libpocl.so.2.
//
//   <query>=<value>          The answer to a query, such as CLEMBED_FAULT_CL_DRIVER_VERSION=9.9, or
//                            CLEMBED_FAULT_CL_DEVICE_COMPILER_AVAILABLE=0, which also makes compiling fail.
//                            devices.cpp lists the queries. A string that starts with + is appended.
//   <query>_2=<value>        The same, for the second twin alone.
//   PRETEND=<model>          A set of such answers: amd, intel-gpu, nvidia or adreno.
//   TWINS=1                  Show the device twice. A program runs only on a twin that it was built for.
//   HANDS_OUT=<file>         A program's binary is this text, such as PTX, and a // comment with its source.
//                            Any binary that holds such a comment is built from that source. Options that
//                            start with -cl-nv- or -nv- are not passed on. PTX is refused if its version is
//                            too low for its target, or if it has `nonsense`, or `redux` before sm_80.
//   CACHES=1                 With HANDS_OUT: like NVIDIA's driver, leave each program's text and a "cubin" in
//                            CUDA_CACHE_PATH. That is an ELF header, "cached cubin" and the text.
//
//   FAIL=<calls>             Return an error without calling the driver. A failed release still releases.
//   CRASH=<calls>            Die of SIGSEGV.
//   HANG=<calls>             Never return.
//                            <calls> is a comma-separated list. `clBuildProgram` is every call of it,
//                            `clBuildProgram:2` the second, and `*:7` the seventh call of any function.
//   STATUS=<number>          The error for FAIL. Default: CL_OUT_OF_RESOURCES.
//   FAILED_LINK=null|program Fail clLinkProgram with CL_LINK_PROGRAM_FAILURE, and return that.
//   DROP_KERNEL=<name>       Programs made from binaries lack this kernel.
//
//   LOG=<file>               Append "<process ID> <function>" at the start of each call.
//   BINARIES=<folder>        Save each binary or IL that is handed in, as <process ID>-<number>.bin.
//
// A test that links this library can also use the functions below.
#pragma once

#include <map>
#include <string>
#include <vector>

#pragma GCC visibility push(default)

namespace fault_icd {

/// What this process has asked of the driver since reset().
struct Observed {
    int total_calls = 0;
    std::map<std::string, int> calls;
    std::vector<std::string> binaries; ///< IL too, and those of calls that were made to fail.
    std::vector<std::string> sources;  ///< Likewise.
    std::vector<std::string> options;  ///< Of each build, compile and link; "<null>" for a null pointer.
};

Observed observed();

/// Forgets what was observed, so that calls are numbered from 1 again.
void reset();

/// The references that the process holds to contexts, queues, programs and kernels.
int live_references();

} // namespace fault_icd

#pragma GCC visibility pop
