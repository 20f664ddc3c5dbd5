#include "commands/policy_flags.hpp"

#include "programs/declaration.hpp"

namespace clembed::generator {

std::optional<std::vector<po::option>> parse_with_policy(const Invocation& invocation,
                                                         po::options_description flags, PolicyFlags& into) {
    BlobPolicy& policy = into.policy;
    const auto add_sizes = [&into](const Strings& sizes) {
        for (const std::string& size : sizes)
            add_once(into.local_sizes, parse_local_size(size));
    };
    const auto set_system = [&policy](const std::string& system) {
        if (!has_word("linux windows macos android other", system))
            refuse({"--target-system is \"", system, "\". Use linux, windows, macos, android or other"});
        if (system != this_system())
            policy.context.other_system = system;
    };
    auto add = flags.add_options();
    add("devices", texts_into(policy.devices, "selector"), "As DEVICES.");
    add("default-devices", texts_into(policy.default_devices, "selector"),
        "As CLEMBED_DEVICES. Default: native.");
    add("device-list", path_into(policy.device_list, "file"),
        "From `clembed probe`. Default: ask the drivers.");
    add("prebuilt", paths_into(policy.prebuilt, "file"), "As PREBUILT.");
    add("local-size", po::value<Strings>()->value_name("size")->notifier(add_sizes), "As LOCAL_SIZES.");
    add("required", po::bool_switch(&policy.required), "As REQUIRED.");
    add("optional", po::bool_switch(&policy.optional), "As OPTIONAL.");
    add("no-source", po::bool_switch(&into.no_source), "As NO_SOURCE.");
    add("allow-no-blob", po::bool_switch(&policy.allow_no_blob),
        "Let --no-source pass without a blob, to capture from.");
    add("keep", path_into(policy.keep, "dir"), "A folder for results that the next run can reuse.");
    add("warned", path_into(policy.warned, "dir"),
        "A folder through which the steps of a build warn only once of a missing tool.");
    add("target-system", po::value<std::string>()->value_name("name")->notifier(set_system),
        "The application's operating system: linux, windows, macos, android or other. Default: this "
        "machine's.");
    add_build_cache_flag(flags, policy.context);
    add_process_flags(flags, policy.context);
    add_tool_flags(flags, policy.context);
    add_codec_flag(flags, policy.codec);

    auto options = parse_flags(invocation, flags);
    if (!options)
        return std::nullopt;
    if (policy.required && policy.optional)
        refuse({"--required and --optional exclude each other"});
    return options;
}

} // namespace clembed::generator
