// The counterpart of the runtime's Unpacker.
#pragma once

#include "core/support/digest.hpp"
#include "system/base.hpp"

#include <map>

namespace clembed::generator {

/// zstd frames that were made before, by frame_key(). Compressing takes far longer than hashing, so a
/// compile's result keeps the frames of its blobs, in the build cache too.
using Frames = std::map<Digest, std::string>;

/// zstd's level. Higher ones save a few percent, take three times as long, and are slower to unpack.
inline constexpr int usual_level = 12;

/// What a frame is made from. With a `neighbour`, the frame can be decoded only after that payload.
struct FrameInput {
    std::string_view payload;
    std::string_view neighbour{};
    int level = usual_level;
};

/// Another version of zstd may make other frames.
unsigned compressor_version();

Digest frame_key(const FrameInput& input);

/// One zstd frame, which is taken from `known` or added to it.
const std::string& compress(const FrameInput& input, Frames& known);

} // namespace clembed::generator
