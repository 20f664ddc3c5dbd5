#include "emit/cpp_files.hpp"

#include "core/text/lexer.hpp"
#include "emit/byte_literal.hpp"
#include "emit/identifiers.hpp"
#include "system/fill.hpp"

namespace clembed::generator {
namespace {

constexpr std::string_view data_includes =
    "#include <clembed/embedded.hpp>\n#include <clembed/visibility.h>\n\n";
constexpr std::string_view catalog_includes =
    "#include <clembed/bundle.hpp>\n#include <clembed/visibility.h>\n\n";
constexpr std::string_view sources_declaration =
    "CLEMBED_HIDDEN extern const ::clembed::detail::EmbeddedBytes clembed_sources;\n";

std::string in_namespace(std::string_view scope, std::string_view body) {
    return cat({"namespace ", scope, " {\n\n", body, "\n} // namespace ", scope, "\n"});
}

// The matching definition must say `const` too, since MSVC refuses `constexpr` there (C2370). It is still
// initialised at compile time.
std::string declare_cpp(std::string_view type, std::string_view name) {
    return cat({"CLEMBED_HIDDEN extern const ::clembed::", type, " ", name, ";\n"});
}

std::string declare_bundles(const Declarations& names) {
    std::string text;
    for (const std::string& program : names.programs)
        text += declare_cpp("Bundle", program);
    return text + declare_cpp("Catalog", "catalog");
}

std::string declare_c(std::string_view type, std::string_view scope, std::string_view name) {
    return cat({"CLEMBED_HIDDEN extern const ", type, "* const ", c_name(scope, name), ";\n"});
}

std::string define_c(std::string_view type, std::string_view scope, std::string_view name) {
    return fill(R"(
extern "C" {{
CLEMBED_HIDDEN extern const {type}* const {c_name};
const {type}* const {c_name} = &::{scope}::{name};
}}
)",
                {{"type", type}, {"c_name", c_name(scope, name)}, {"scope", scope}, {"name", name}});
}

std::string key_literal(Digest key) {
    return cat({"{0x", hexadecimal(key.low, 16), "ULL, 0x", hexadecimal(key.high, 16), "ULL}"});
}

// An array of pointers to the objects. It ends with a null pointer, so it is never empty.
std::string pointer_list(std::string_view type, std::string_view name, const Strings& objects) {
    std::string text = cat({"static constexpr const ::clembed::", type, "* ", name, "[] = {\n"});
    for (const std::string& object : objects)
        text += cat({"    &", object, ",\n"});
    return text + "    nullptr};\n";
}

} // namespace

void check_names(const Declarations& names) {
    const Strings parts = split(names.scope, ':');
    bool valid = !parts.empty() && join(parts, "::") == names.scope;
    for (const std::string& part : parts)
        valid = valid && is_identifier(part);
    if (!valid)
        refuse({"\"", names.scope, "\" is not a C++ namespace"});
    for (const std::string& program : joined(names.programs, names.texts))
        if (!is_identifier(program) || program == "catalog")
            refuse({"\"", program, "\" cannot be the C++ name of a program"});
}

std::string bundle_source(const ProgramInfo& program, const std::vector<fs::path>& sources,
                          std::string_view container) {
    const std::string file = sources.size() == 1 ? sources.front().filename().u8string() : "";
    const std::string blobs = "clembed_blobs_of_" + program.name;
    const std::string definition = fill(
        "const ::clembed::Bundle {name}({quoted_name}, {stem}, {is_library}, {{&{blobs}, sizeof {blobs}}}, "
        "&clembed_sources, {key}, {file});\n",
        {{"name", program.name},
         {"quoted_name", quoted_bytes(program.name)},
         {"stem", quoted_bytes(program.stem)},
         {"is_library", program.library ? "true" : "false"},
         {"blobs", blobs},
         {"key", key_literal(blob_key(program, 0))},
         {"file", quoted_bytes(file)}});
    const std::string body = cat({define_bytes(blobs, container), "\n", sources_declaration,
                                  declare_cpp("Bundle", program.name), definition});
    return cat({banner, data_includes, in_namespace(program.scope, body),
                define_c("clembed_bundle", program.scope, program.name)});
}

std::string sources_source(std::string_view scope, std::string_view container) {
    const std::string body = cat({define_bytes("clembed_source_bytes", container), "\n", sources_declaration,
                                  "const ::clembed::detail::EmbeddedBytes clembed_sources{"
                                  "&clembed_source_bytes, sizeof clembed_source_bytes};\n"});
    return cat({banner, data_includes, in_namespace(scope, body)});
}

std::string texts_source(std::string_view scope, std::string_view name,
                         const std::multimap<Digest, std::string_view>& containers) {
    std::string bytes;
    std::string rows;
    for (const auto& [key, container] : containers) {
        rows += cat({"    {", key_literal(key), ", ", decimal(bytes.size()), ", ", decimal(container.size()),
                     "},\n"});
        bytes += container;
    }
    std::string body = cat({sources_declaration, declare_cpp("detail::EmbeddedTexts", name)});
    std::string members = "nullptr, 0, nullptr";
    if (!containers.empty()) {
        body += cat({"\n", define_bytes("clembed_text_blobs", bytes),
                     "\nstatic constexpr ::clembed::detail::EmbeddedText clembed_text_index[] = {\n", rows,
                     "};\n"});
        members = cat({"clembed_text_index, ", decimal(containers.size()), ", &clembed_text_blobs"});
    }
    body += cat({"const ::clembed::detail::EmbeddedTexts ", name, "{", members, ", &clembed_sources};\n"});
    return cat({banner, data_includes, in_namespace(scope, body)});
}

std::string catalog_source(const Declarations& names) {
    std::string body = declare_bundles(names);
    for (const std::string& texts : names.texts)
        body += declare_cpp("detail::EmbeddedTexts", texts);
    body += cat({"\n", pointer_list("Bundle", "clembed_bundles", names.programs),
                 pointer_list("detail::EmbeddedTexts", "clembed_text_sets", names.texts),
                 "const ::clembed::Catalog catalog(clembed_bundles, ", decimal(names.programs.size()),
                 ", clembed_text_sets);\n"});
    return cat({banner, catalog_includes, in_namespace(names.scope, body),
                define_c("clembed_catalog", names.scope, "catalog")});
}

std::string cpp_header(const Declarations& names) {
    return cat({banner, "#pragma once\n\n#include <clembed/clembed.hpp>\n\n",
                in_namespace(names.scope, declare_bundles(names))});
}

std::string c_header(const Declarations& names) {
    std::string text =
        cat({banner, "#pragma once\n\n#include <clembed/clembed.h>\n#include <clembed/visibility.h>\n\n",
             "#ifdef __cplusplus\nextern \"C\" {\n#endif\n\n"});
    for (const std::string& program : names.programs)
        text += declare_c("clembed_bundle", names.scope, program);
    return cat(
        {text, declare_c("clembed_catalog", names.scope, "catalog"), "\n#ifdef __cplusplus\n}\n#endif\n"});
}

} // namespace clembed::generator
