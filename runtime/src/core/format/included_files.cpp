#include "core/format/included_files.hpp"

#include "core/format/entries.hpp"
#include "core/model/standard_macros.hpp"

namespace clembed::core {

Digest code_of(SourceTree tree, FunctionRef<std::string_view(FileId)> text_of, const Settings& settings,
               bool has_revised_meaning) {
    bool names_matter = contains(join(to_arguments(settings), " "), "__FILE");
    bool has_imports = false;
    for (FileId file = 0; file < tree.files.size(); ++file) {
        names_matter |= contains(text_of(file), "__FILE") &&
                        contains(replace_all(text_of(file), "include __FILE__", ""), "__FILE");
        has_imports |= contains(text_of(file), "#import");
    }
    for (FileId file = 0; file < tree.files.size(); ++file) {
        if (!names_matter)
            tree.files[file].name.clear();
        if (!contains(text_of(file), "once") && !has_imports)
            tree.files[file].original.reset();
    }

    // Release 0.1 compiled some constructs with another meaning. A text with one gets another digest, so that
    // the blobs of that release do not fit it.
    for (const Definition& definition : settings.definitions)
        has_revised_meaning |= !definition.undefined && is_standard_macro(definition.name);
    return digest(encode(tree) + (has_revised_meaning ? "revised" : ""));
}

} // namespace clembed::core
