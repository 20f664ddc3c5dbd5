#include "commands/shared_flags.hpp"

#include "packs/container_builder.hpp"
#include "targets/common/tools.hpp"

namespace clembed::generator {
namespace {

std::map<std::string, std::string> assignments(const Arguments& arguments, const Flag& flag) {
    std::map<std::string, std::string> values;
    for (const std::string& text : arguments.all(flag.name)) {
        const std::size_t sign = text.find('=');
        if (sign == 0 || sign == text.npos)
            refuse({"--", flag.name, " takes ", flag.value, ", not \"", text, "\""});
        values[text.substr(0, sign)] = text.substr(sign + 1);
    }
    return values;
}

} // namespace

BackendContext enter_backend_context(const Arguments& arguments) {
    for (const auto& [name, value] : assignments(arguments, environment_flag))
        set_environment(name, value);
    BackendContext context;
    for (const auto& [name, path] : assignments(arguments, tool_flag)) {
        check_tool_name(name);
        context.tools[name] = fs::u8path(path);
    }
    context.time_limit = std::chrono::seconds(arguments.number(timeout_flag.name, 600));
    return context;
}

Codec codec_of(const Arguments& arguments) {
    return arguments.has(no_compression_flag.name) ? Codec::none : best_codec;
}

void check_outputs(const Arguments& arguments, const Strings& outputs, const Strings& inputs) {
    std::error_code missing;
    for (const Arguments::Item& output : arguments.in_order()) {
        const fs::path path = fs::u8path(output.value);
        if (!contains(outputs, output.name) || !fs::exists(path, missing))
            continue;
        if (!fs::is_regular_file(path, missing))
            refuse({"the output ", output.value, " is not a plain file. Give it another name"});
        for (const Arguments::Item& input : arguments.in_order())
            if (contains(inputs, input.name) && fs::equivalent(path, fs::u8path(input.value), missing))
                refuse({"the output would replace ", input.value, ". Give it another name"});
    }
}

void write_output(const fs::path& path, std::string_view bytes) {
    std::error_code reported_by_write;
    fs::create_directories(path.parent_path(), reported_by_write);
    write_file(path, bytes);
}

} // namespace clembed::generator
