#include "commands/flags.hpp"
#include "emit/depfile.hpp"
#include "system/messages.hpp"
#include "system/outputs.hpp"
#include "worker/device_list.hpp"

#include <set>

namespace clembed::generator {
namespace {

// The files whose change means that the devices must be listed again. A package manager installs files with
// old dates, so their folders are included.
std::vector<fs::path> driver_inputs(const Strings& driver_files, const fs::path& output) {
    std::error_code missing;
    const std::vector<fs::path> icds = icd_files();
    std::set<fs::path> inputs(icds.begin(), icds.end());
    fs::path vendors = vendors_path();
    while (!fs::exists(vendors, missing) && vendors.has_relative_path())
        vendors = vendors.parent_path();
    inputs.insert(vendors);
    for (const std::string& file : driver_files)
        inputs.insert({fs::u8path(file), fs::u8path(file).parent_path()});

    // A folder that holds the output changes with each build, so it is left out.
    std::vector<fs::path> watched;
    for (const fs::path& input : inputs) {
        const fs::path below = fs::absolute(output).lexically_relative(fs::absolute(input));
        if (fs::exists(input, missing) && (below.empty() || *below.begin() == ".."))
            watched.push_back(input);
    }
    return watched;
}

} // namespace

int run_probe(const Invocation& invocation) {
    fs::path output;
    fs::path stamp;
    fs::path depfile;
    BackendContext context;
    po::options_description flags = make_flags();
    auto add = flags.add_options();
    add("output,o", path_into(output, "file")->required(),
        "Output: the list. It is left alone if nothing has changed.");
    add("stamp", path_into(stamp, "file"), "Output: an empty file that is always written.");
    add("depfile", path_into(depfile, "file"), "Output: the drivers' files, as a Make rule for the stamp.");
    add_process_flags(flags, context);
    if (!parse_flags(invocation, flags))
        return 0;
    check_outputs({output, stamp, depfile});

    const DeviceList found = list_devices(context.time_limit);
    for (const Error& failure : found.failures)
        warn(failure);
    if (update_output(output, encode_device_list(found)) && found.devices.empty())
        say("clembed: this machine has no OpenCL device, so programs are embedded source-only unless a "
            "pack or an offline compiler gives them a blob.");
    if (!depfile.empty())
        write_output(depfile,
                     depfile_text(stamp.empty() ? output : stamp, driver_inputs(found.driver_files, output)));
    if (!stamp.empty())
        write_output(stamp, "");
    return 0;
}

} // namespace clembed::generator
