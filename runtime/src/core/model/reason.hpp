// Why a load cannot use a blob, the cache or the source. describe() turns it into a sentence.
#pragma once

#include "core/model/identity.hpp"

#include <optional>
#include <string>
#include <string_view>

namespace clembed::core {

struct Reason {
    /// Each kind's comment says what `subject` holds. Where two values differ, `built` holds the blob's, and
    /// `wanted` that of this device or load.
    enum class Kind {
        // The blob was made for another device.
        field,             ///< A field of the identity whose values differ.
        extension_absent,  ///< An extension that only the blob's device had.
        extension_present, ///< An extension that only this device has.
        macro_unknown,     ///< A device macro whose value no query tells.
        macro_value,       ///< A device macro whose values differ.
        newer_than_driver, ///< The blob's toolchain and version.
        not_taken,         ///< A format that the driver cannot load; `wanted` is the driver's version.
        not_listed,        ///< An IL and its version.
        float_literals,
        drops_argument_names,
        newer_format,
        // The blob was made with other settings.
        option_absent,  ///< An option that only the load has.
        option_present, ///< An option that only the blob had.
        definition,     ///< A macro whose definitions differ.
        // The blob was made from another text.
        source_changed,
        source_or_library_changed,
        // The blob may be wrong.
        rewritten, ///< Why the application's own bytes and options may mean something else.
        outdated,  ///< What clembed has corrected since.
        // The load may not use this origin (embedded blobs, the cache or the source) at all.
        none_embedded,
        source_forced,
        embedded_required,
        no_source,      ///< The name of the unit.
        left_to_driver, ///< What the driver does instead of clembed's cache.
        reads_a_file,
        not_cached, ///< The cache's folder.
        /// Reading or trying it failed. `subject` is the error's message.
        failed,
    };

    Kind kind;
    std::string subject;
    std::string built;
    std::string wanted;
    std::string library; ///< The linked library that it concerns, if any.

    bool concerns_platform() const { return kind == Kind::field && subject == platform_field; }
    bool concerns_settings() const {
        return kind == Kind::option_absent || kind == Kind::option_present || kind == Kind::definition;
    }
};

/// Empty if the blob fits.
using Mismatch = std::optional<Reason>;

Reason because(Reason::Kind kind, std::string_view subject = {}, std::string_view built = {},
               std::string_view wanted = {});

/// Compares one field of two identities.
Mismatch field_mismatch(std::string_view label, std::string_view built, std::string_view wanted);

/// `asker` names the other side in a sentence such as "it was built with N=1, and this load has N=2".
std::string describe(const Reason& reason, std::string_view asker = "this load");

} // namespace clembed::core
