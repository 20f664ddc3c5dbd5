#include "programs/text_entries.hpp"

#include "core/format/outline.hpp"
#include "core/format/stored_sources.hpp"
#include "core/select/store.hpp"

namespace clembed::generator {

void store_outline(const ProgramInfo& program, const Entries& sources, ContainerBuilder& container) {
    for (const Unit& unit : program.units) {
        if (!unit.written || !unit.ships_source)
            continue;
        const SourceTree tree = read_tree(sources, unit);
        const std::string outline = outline_of(read_entry(sources, EntryType::text, tree.files.front().text),
                                               unit.written->has_includes ? tree : SourceTree());
        container.add(EntryType::outline, digest(outline), "", outline);
    }
}

// The key covers the input's settings, so the mark has none.
void store_input_marks(const ProgramInfo& program, const Unit& input, const Entries& blobs,
                       ContainerBuilder& container) {
    if (!program.link_options)
        return;
    for (const Entry& entry : blobs_with_key(blobs, blob_key(program, 0))) {
        BlobInfo blob = decode_blob(entry.metadata);
        blob.settings = {};
        blob.kernels.clear();
        container.add(EntryType::object, object_key(input), encode(blob), "");
    }
}

} // namespace clembed::generator
