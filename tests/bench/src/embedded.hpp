// clembed as a contender. Beside the harness's arguments:
//
//   mode=all         use load_all() instead of load()
//   mode=build       use build() on <folder>/<program>.cl
//   mode=c           use clembed_load()
//   mode=c_build     use clembed_build()
//   cache=<folder>   Options::cache_directory
#pragma once

#include "command.hpp"

#include <clembed/bundle.hpp>
#include <clembed/clembed.h>

namespace bench {

/// Also reports each program's origin and explanation.
void measure_catalog(const Arguments& arguments, const clembed::Catalog& catalog);

/// Likewise through the C interface.
void measure_c_catalog(const Arguments& arguments, const clembed_catalog* catalog);

} // namespace bench
