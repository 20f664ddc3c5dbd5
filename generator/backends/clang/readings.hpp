// A text that tests device macros preprocesses to different code on different devices. Each such result is a
// *reading*, and gets its own blob. For example, `#ifdef cl_khr_fp64` gives two readings.
#pragma once

#include "backends/common/consulted_macros.hpp"

#include <exception>
#include <functional>

namespace clembed::generator {

struct Reading {
    Strings assumed;     ///< As BlobInfo::assumed_macros.
    std::string prelude; ///< Directives that put the assumed values in place of the compiler's own.
    bool doubles = true; ///< Whether the device supports doubles.
};

/// Reading::prelude for these assumptions.
std::string prelude_for(const Strings& assumed);

/// Gives what the preprocessor makes of a unit under a reading, or throws Error.
using Preprocess = std::function<std::string(const Compilation&, const Reading&)>;

/// The distinct readings of the units on the example devices in `samples`. A sample gives no reading if the
/// text stops at an #error there, or uses a macro of unknown value. Its error is then added to `failures`,
/// and the first is thrown if no sample gives a reading.
std::vector<Reading> find_readings(const std::vector<Compilation>& units,
                                   const std::vector<Identity>& samples, const Preprocess& preprocess,
                                   std::vector<std::exception_ptr>& failures);

/// `device` as an example for find_readings(): little-endian, with images, the common extensions, and
/// `more_extensions`.
Identity sample_device(Identity device, std::string_view version, std::string_view more_extensions);

} // namespace clembed::generator
