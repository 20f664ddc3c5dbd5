// A text that tests device macros means different code on different devices. Each meaning gets a blob.
#pragma once

#include "backends/common/consulted_macros.hpp"

#include <exception>
#include <functional>

namespace clembed::generator {

struct Reading {
    Strings assumed;     ///< As BlobInfo::assumed_macros.
    std::string prelude; ///< Directives that put the assumed values in place of the compiler's own.
    bool doubles = true; ///< Whether the device has them.
};

/// Gives what the preprocessor makes of a unit under a reading, or throws Error.
using Preprocess = std::function<std::string(const Compilation&, const Reading&)>;

/// The distinct readings of the units on `samples`, the kinds of device that a target stands for. A sample on
/// which the text has an #error, or depends on an unknown macro, has none. Throws if none has one.
/// Otherwise `failures` gets the error of each such sample.
std::vector<Reading> find_readings(const std::vector<Compilation>& units,
                                   const std::vector<Identity>& samples, const Preprocess& preprocess,
                                   std::vector<std::exception_ptr>& failures);

/// A sample: a little-endian device with images, and the extensions that OpenCL 1.1 made core.
Identity sample_device(Identity device, std::string_view version, std::string_view more_extensions);

} // namespace clembed::generator
