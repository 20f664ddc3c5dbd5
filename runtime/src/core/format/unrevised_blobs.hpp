// The first two releases stored no revisions with a blob. This is the one place that knows what they did.
#pragma once

#include "core/model/blob.hpp"

namespace clembed::core {

/// The revisions of a blob that stores none: 1 for each maker that worked as its revision 1 does, and 0 for
/// each that may have made this blob wrong.
Revisions infer_revisions(const BlobInfo& blob);

} // namespace clembed::core
