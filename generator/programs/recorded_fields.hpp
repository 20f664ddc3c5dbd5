// The fields of a recording's entries, after the kind and the subject. Each function throws Error for bad
// ones.
#pragma once

#include "programs/recording.hpp"

namespace clembed::generator {

using Field = Strings::const_iterator;

Settings read_settings(Field first, Field last);

/// Of `clembed-record-3`: the option string, each further definition, and the checksum by which a writer
/// finds the entry.
RecordedBuild read_plain_build(const std::string& text, Field first, Field last);

/// Of `clembed-record-4`: fields with a prefix each, and the checksum. `require_text` throws for an unknown
/// digest.
RecordedBuild read_tagged_build(const std::string& text, Field first, Field last,
                                FunctionRef<Digest(const std::string& digest)> require_text);

Launch read_launch(const std::string& kernel, std::string_view size);

} // namespace clembed::generator
