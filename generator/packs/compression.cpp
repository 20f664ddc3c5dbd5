#include "packs/compression.hpp"

#include "core/support/bytes.hpp"

#include <memory>
#include <new>

#if CLEMBED_COMPRESSION
#include <zstd.h>
#endif

namespace clembed::generator {
namespace {

std::string make_frame([[maybe_unused]] const FrameInput& input) {
#if CLEMBED_COMPRESSION
    const auto [payload, neighbour, level] = input;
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

} // namespace

unsigned compressor_version() {
#if CLEMBED_COMPRESSION
    return ZSTD_versionNumber();
#else
    return 0;
#endif
}

Digest frame_key(const FrameInput& input) {
    Writer out;
    return digest(out.digest(digest(input.payload))
                      .digest(digest(input.neighbour))
                      .string(decimal(input.level))
                      .bytes());
}

const std::string& compress(const FrameInput& input, Frames& known) {
    const Digest key = frame_key(input);
    const auto frame = known.find(key);
    return (frame != known.end() ? frame : known.emplace(key, make_frame(input)).first)->second;
}

} // namespace clembed::generator
