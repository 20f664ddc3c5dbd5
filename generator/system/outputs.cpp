#include "system/outputs.hpp"

namespace clembed::generator {

void check_outputs(const std::vector<fs::path>& outputs,
                   std::initializer_list<std::vector<fs::path>> inputs) {
    std::error_code missing;
    for (const fs::path& output : outputs) {
        if (!fs::exists(output, missing))
            continue;
        if (!fs::is_regular_file(output, missing))
            refuse({"the output ", output.u8string(), " is not a plain file. Give it another name"});
        for (const std::vector<fs::path>& list : inputs)
            for (const fs::path& input : list)
                if (fs::equivalent(output, input, missing))
                    refuse({"the output would replace ", input.u8string(), ". Give it another name"});
    }
}

void write_output(const fs::path& path, std::string_view bytes) {
    std::error_code reported_by_write;
    fs::create_directories(path.parent_path(), reported_by_write);
    write_file(path, bytes);
}

bool update_output(const fs::path& path, std::string_view bytes) {
    const bool differs = !fs::exists(path) || read_file(path) != bytes;
    if (differs)
        write_output(path, bytes);
    return differs;
}

std::string file_state(const fs::path& path) {
    std::error_code gone;
    return cat({path.u8string(), " ", decimal(fs::file_size(path, gone)), " ",
                decimal(fs::last_write_time(path, gone).time_since_epoch().count())});
}

} // namespace clembed::generator
