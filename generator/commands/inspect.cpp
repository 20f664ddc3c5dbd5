#include "commands/shared_flags.hpp"
#include "inspect/inventory.hpp"
#include "packs/pack_file.hpp"
#include "system/messages.hpp"
#include "worker/launcher.hpp"

#include <iostream>

namespace clembed::generator {
namespace {

int run_inspect(const Arguments& arguments) {
    const BackendContext context = enter_backend_context(arguments);
    const PackFile file(arguments.path("input"));
    std::vector<Identity> devices;
    try {
        devices = list_devices(context.time_limit).devices;
    } catch (const Error& error) {
        warn(error.what());
    }
    const Inventory inventory = file.reading([&] { return take_inventory(file.entries(), devices); });
    std::cout << (arguments.has("json") ? inventory_json(inventory) : inventory_table(inventory))
              << std::flush;
    if (!inventory.damage.empty())
        refuse({file.name(), " is damaged: ", join(inventory.damage, ", ")});
    return 0;
}

} // namespace

Subcommand inspect_command() {
    return {"inspect",
            "Show the programs and blobs in a file, and what each of this machine's devices would get.",
            {{"input", Flag::Kind::operand, "executable, library or pack", ""},
             {"json", Flag::Kind::toggle, "", "Write JSON instead of tables."},
             timeout_flag,
             environment_flag},
            run_inspect};
}

} // namespace clembed::generator
