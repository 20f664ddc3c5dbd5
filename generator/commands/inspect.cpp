#include "commands/flags.hpp"
#include "inspect/inventory.hpp"
#include "inspect/recording_table.hpp"
#include "system/messages.hpp"
#include "worker/device_list.hpp"

#include <iostream>

namespace clembed::generator {

int run_inspect(const Invocation& invocation) {
    fs::path input;
    bool json = false;
    bool summary = false;
    std::string build_options;
    BackendContext context;
    po::options_description flags = make_flags();
    auto add = flags.add_options();
    add("json", po::bool_switch(&json), "Write JSON instead of tables.");
    add("summary", po::bool_switch(&summary),
        "Count the blobs of each device, and say why others are missing.");
    add("settings", text_into(build_options, "options"),
        "Predict a load with these build options. Write --settings=\"-DN=4 -w\".");
    add_process_flags(flags, context);
    if (!parse_flags(invocation, flags, Operand{"executable, library, pack or recording", input}))
        return 0;
    if (json && summary)
        refuse({"--json and --summary exclude each other"});
    const Settings run_time = parse_options(build_options);

    if (is_recording(input)) {
        if (json || summary || !build_options.empty())
            refuse({"--json, --summary and --settings are not for a recording"});
        const Recording recording = read_recordings({input});
        for (const std::string& warning : recording.warnings)
            warn(warning);
        std::cout << recording_table(recording);
        return 0;
    }

    const detail::PackFile file(input);
    const DeviceList list = list_devices(context.time_limit);
    for (const Error& failure : list.failures)
        warn(failure.what());

    const Inventory inventory = file.reading([&] { return take_inventory(file, list.devices, run_time); });
    std::cout << (json      ? inventory_json
                  : summary ? inventory_summary
                            : inventory_table)(inventory)
              << std::flush;
    if (!inventory.damage.empty())
        refuse({file.name(), " is damaged: ", join(inventory.damage, ", ")});
    return 0;
}

} // namespace clembed::generator
