// Bytes as C++ that every compiler reads quickly and with little memory.
#pragma once

#include "system/base.hpp"

namespace clembed::generator {

/// Defines the constant `name`, whose object representation is exactly `bytes`. They must not be empty.
std::string define_bytes(std::string_view name, std::string_view bytes);

} // namespace clembed::generator
