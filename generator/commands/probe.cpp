#include "build/device_list.hpp"
#include "commands/shared_flags.hpp"
#include "emit/depfile.hpp"
#include "system/messages.hpp"
#include "worker/launcher.hpp"

#include <set>

namespace clembed::generator {
namespace {

// Where the ICD loader looks: a folder, or with ocl-icd also one file.
fs::path vendors_path() {
    for (const char* variable : {"OCL_ICD_VENDORS", "OPENCL_VENDOR_PATH"})
        if (const std::string value = environment(variable); !value.empty())
            return fs::absolute(fs::u8path(value));
    return "/etc/OpenCL/vendors";
}

// A package manager gives the files that it installs their old dates, so their folders are watched too.
std::vector<fs::path> driver_inputs(const Strings& driver_files, const fs::path& output) {
    std::error_code missing;
    std::set<fs::path> inputs;
    fs::path vendors = vendors_path();
    for (fs::directory_iterator icd(vendors, missing); icd != fs::directory_iterator();
         icd.increment(missing))
        if (icd->path().extension() == ".icd")
            inputs.insert(icd->path());
    while (!fs::exists(vendors, missing) && vendors.has_relative_path())
        vendors = vendors.parent_path();
    inputs.insert(vendors);
    for (const std::string& file : driver_files)
        inputs.insert({fs::u8path(file), fs::u8path(file).parent_path()});

    // A folder that the build writes to would never let the build settle.
    std::vector<fs::path> watched;
    for (const fs::path& input : inputs) {
        const fs::path below = fs::absolute(output).lexically_relative(fs::absolute(input));
        if (fs::exists(input, missing) && (below.empty() || *below.begin() == ".."))
            watched.push_back(input);
    }
    return watched;
}

int run_probe(const Arguments& arguments) {
    const BackendContext context = enter_backend_context(arguments);
    check_outputs(arguments, {"output", "stamp", "depfile"}, {});
    WorkReport found;
    try {
        found = list_devices(context.time_limit);
    } catch (const Error& error) {
        say(error.build_log());
        warn(error.what());
    }

    const fs::path output = arguments.path("output");
    const std::string list = encode_device_list(found.devices, found.driver_files);
    if (!fs::exists(output) || read_file(output) != list) {
        if (found.devices.empty())
            say("clembed: this machine has no OpenCL device, so programs are embedded source-only unless a "
                "pack "
                "or an offline compiler gives them a blob.");
        write_output(output, list);
    }
    const fs::path stamp = arguments.has("stamp") ? arguments.path("stamp") : output;
    if (arguments.has("depfile"))
        write_output(arguments.path("depfile"),
                     depfile_text(stamp, driver_inputs(found.driver_files, output)));
    if (arguments.has("stamp"))
        write_output(stamp, "");
    return 0;
}

} // namespace

Subcommand probe_command() {
    using Kind = Flag::Kind;
    return {
        "probe",
        "Build step: list this machine's devices for `compile`.",
        {{"output,o", Kind::required, "file", "Output: the list. It is left alone if nothing has changed."},
         {"stamp", Kind::optional, "file", "Output: an empty file that is always written."},
         {"depfile", Kind::optional, "file", "Output: the drivers' files, as a Make rule for the stamp."},
         timeout_flag,
         environment_flag},
        run_probe};
}

} // namespace clembed::generator
