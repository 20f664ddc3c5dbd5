#include "core/support/digest.hpp"

#include "core/support/strings.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

static_assert(XXH_VERSION_NUMBER >= 800, "clembed needs xxHash 0.8 or newer: XXH3 gave other values before");

namespace clembed::core {

Digest digest(std::string_view bytes) {
    const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
    return {hash.low64, hash.high64};
}

std::string to_string(Digest value) {
    return cat({hexadecimal(value.high, 16), hexadecimal(value.low, 16)});
}

} // namespace clembed::core
