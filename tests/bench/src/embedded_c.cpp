#include "embedded.hpp"

#include "harness.hpp"

#include <stdexcept>

namespace bench {

void measure_c_catalog(const Arguments& arguments, const clembed_catalog* catalog) {
    clembed_options* options = clembed_options_create();
    succeeds(clembed_options_set_build_options(options, arguments["options"].c_str()), "setting the options");
    const bool builds = arguments["mode"] == "c_build";
    const std::filesystem::path folder = arguments["folder"];

    std::map<std::string, clembed_program*> programs;
    measure_each(arguments, [&](const Device& device, const std::string& name) {
        const std::string text = builds ? read_file(folder / (name + ".cl")) : "";
        const char* start = text.c_str();
        clembed_program*& program = programs[name];
        clembed_error* error = nullptr;
        if ((builds ? clembed_build(catalog, &start, nullptr, 1, device.context, device.id, options, &program,
                                    &error)
                    : clembed_load(clembed_catalog_find(catalog, name.c_str()), device.context, device.id,
                                   options, &program, &error)) != CL_SUCCESS)
            throw std::runtime_error(clembed_error_message(error));
        return clembed_program_get(program);
    });

    for (const auto& [name, program] : programs) {
        report_text("origin:" + name, clembed_origin_string(clembed_program_origin(program)));
        report_text("explain:" + name, clembed_program_explain(program));
        clembed_program_free(program);
    }
    clembed_options_free(options);
}

} // namespace bench
