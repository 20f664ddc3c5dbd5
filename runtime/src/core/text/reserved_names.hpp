#pragma once

#include "core/model/settings.hpp"

namespace clembed::core {

/// Whether OpenCL C reserves the name or builds it in. A driver's own headers may use such a name, so a
/// definition of it can change a program whose text never mentions it.
bool is_reserved(std::string_view name);

/// Whether a driver's header is known to use the name, though OpenCL C does not reserve it.
bool is_private_to_a_driver(std::string_view name);

/// Whether the driver's own macro of this name, if it has one, should win over the definition. It would with
/// a real -D, since the driver's header comes after -D and redefines the macro.
bool yields_to_driver(const Definition& definition);

/// Whether a driver defines the macro to describe its device.
bool is_device_macro(std::string_view name);

} // namespace clembed::core
