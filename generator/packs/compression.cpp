#include "packs/compression.hpp"

#include <memory>
#include <new>

#if CLEMBED_COMPRESSION
#include <zstd.h>
#endif

namespace clembed::generator {

std::string compress([[maybe_unused]] std::string_view payload, [[maybe_unused]] std::string_view neighbour) {
#if CLEMBED_COMPRESSION
    // Higher levels cost more time than the drivers take to compile, for a few percent.
    constexpr int level = 12;
    const auto check = [](std::size_t result) {
        if (ZSTD_isError(result) != 0)
            refuse({"zstd failed: ", ZSTD_getErrorName(result)});
        return result;
    };
    thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(),
                                                                                    ZSTD_freeCCtx);
    if (!context)
        throw std::bad_alloc();
    check(ZSTD_CCtx_reset(context.get(), ZSTD_reset_session_and_parameters));
    check(ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, level));
    if (!neighbour.empty()) {
        // The window must reach back into the neighbour. zstd narrows it to what the two need.
        check(ZSTD_CCtx_setParameter(context.get(), ZSTD_c_windowLog, 27));
        check(ZSTD_CCtx_refPrefix(context.get(), neighbour.data(), neighbour.size()));
    }
    std::string stored(ZSTD_compressBound(payload.size()), '\0');
    stored.resize(
        check(ZSTD_compress2(context.get(), stored.data(), stored.size(), payload.data(), payload.size())));
    return stored;
#else
    refuse({"this clembed was built with CLEMBED_COMPRESSION=OFF, and cannot compress"});
#endif
}

} // namespace clembed::generator
