#include "core/format/older_data.hpp"

#include "core/format/entries.hpp"
#include "core/format/recording.hpp"
#include "core/model/standard_macros.hpp"
#include "core/vendors/intel.hpp"
#include "core/vendors/vendors.hpp"

namespace clembed::core {
namespace {

// Cubins from the driver's linker can be slower than source. They also put a variable at NULL, as did ptxas
// under release 0.1. A sound cubin is known only by its route, which release 0.1 and native builds did not
// store.
bool was_assembled_as_by_the_driver(const BlobInfo& cubin) {
    return contains(cubin.route, ", assembled by ") && !contains(cubin.route, "the linker of");
}

// Such a blob was stored, though no load could use it: these two drivers drop the names from their binaries.
bool has_lost_argument_names(const BlobInfo& blob) {
    const Identity& device = blob.device;
    return has_word(blob.options, "-cl-kernel-arg-info") && !blob.kernels.empty() &&
           (device.platform_name == "Clover" ||
            (device.platform_name == "Intel(R) OpenCL" && device.type == "cpu"));
}

// Release 0.1 wrote a definition such as M_PI_F=3 into the text, where it replaced the driver's own macro.
bool replaced_a_standard_macro(const BlobInfo& blob) {
    for (const Definition& definition : blob.settings.definitions)
        if (is_standard_macro(definition.name) && goes_to_driver(definition) &&
            !has_word(blob.options, "-D" + to_string(definition)))
            return true;
    return false;
}

// Whether it may be from an ocloc that sets another caching policy than the driver for Xe3 expects.
bool is_for_xe3(const BlobInfo& zebin) {
    return find_vendor("intel")->architecture_of(zebin.device).generation >= intel_xe3;
}

bool was_sound(Maker maker, const BlobInfo& blob) {
    switch (maker) {
    case Maker::driver: return !has_lost_argument_names(blob) && !replaced_a_standard_macro(blob);
    case Maker::ocloc: return !replaced_a_standard_macro(blob) && !is_for_xe3(blob);
    case Maker::cubin_assembly: return was_assembled_as_by_the_driver(blob);
    case Maker::clang_spirv:
    case Maker::clang_amd:
    case Maker::clang_ptx: break;
    }
    return false;
}

// The likeliest option string lists the settings. A definition that would need quotes there is taken for one
// of Options::definitions, which have a field each.
Strings as_build_of_version_3(const Strings& fields) {
    Settings settings;
    for (auto field = fields.begin() + 4; field + 1 != fields.end(); ++field)
        settings.add_arguments({unescape_field(*field)});
    Strings upgraded{std::string(written_record_tag), fields[1], fields[2], fields[3], ""};
    Settings unquoted{{}, settings.options};
    for (const Definition& definition : settings.definitions) {
        if (definition.value.find_first_of(" \t\"\\") == std::string::npos)
            unquoted.define(definition);
        else
            upgraded.push_back(escape_field(to_string(definition)));
    }
    upgraded[4] = cat({record_options, escape_field(join(to_arguments(unquoted), " "))});
    upgraded.insert(upgraded.end(), {std::string(guessed_options), fields.back()});
    return upgraded;
}

} // namespace

Revisions infer_revisions(const BlobInfo& blob) {
    Revisions revisions = current_revisions(blob);
    for (Revision& revision : revisions)
        revision.number = was_sound(revision.maker, blob) ? 1 : 0;
    // A cache entry, which names no program, does not say whether the driver compiled source or SPIR-V.
    if (blob.program.empty() && !blob.device.il_versions.empty())
        revisions.push_back({Maker::clang_spirv, 0});
    return revisions;
}

Digest older_cache_key(Digest exact_key, const Identity& device) {
    return cache_key(exact_key, device, device.name);
}

Strings upgrade_recorded_entry(Strings fields) {
    if (fields.size() >= 2 && fields[0] == "clembed-record-1") {
        fields[0] = record_tag;
        fields.insert(fields.begin() + 1, "load");
        fields.emplace(fields.begin() + 3, unrecorded_device);
        fields.emplace_back(record_end);
    }
    const bool is_older_build =
        fields.size() >= 5 && fields[0] == record_tag && fields[1] == "build" && fields.back() == record_end;
    return is_older_build ? as_build_of_version_3(fields) : fields;
}

std::string older_build_entry(Digest text, const Identity& device, const Settings& settings) {
    return settings_entry("build", to_string(text), device, settings);
}

} // namespace clembed::core
