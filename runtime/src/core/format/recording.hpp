// The file that CLEMBED_RECORD names: one line for each load, with tab-separated fields.
//
//   clembed-record-1  <namespace>::<program>  <setting>...
//
// A setting is -DNAME=value, -UNAME or a build option. A tab or a backslash in it is written \t or \\.
#pragma once

#include "core/model/settings.hpp"

namespace clembed::core {

inline constexpr std::string_view record_tag = "clembed-record-1";

inline std::string record_line(std::string_view program, const Settings& settings) {
    std::string line = cat({record_tag, "\t", program});
    for (const std::string& argument : to_arguments(settings))
        line += cat({"\t", replace_all(replace_all(argument, "\\", "\\\\"), "\t", "\\t")});
    return line + "\n";
}

} // namespace clembed::core
