#include "programs/text_units.hpp"

#include "core/format/run_time_text.hpp"
#include "core/format/stored_sources.hpp"
#include "core/format/written_build.hpp"
#include "headers/application_files.hpp"
#include "sources/store_unit.hpp"

namespace clembed::generator {
namespace {

// Adds the application's own bytes to the unit's tree, as a file that nothing includes. Gives its place.
std::size_t store_own_bytes(const std::string& bytes, Unit& unit, ContainerBuilder& sources) {
    SourceTree tree = read_tree({*sources.find(EntryType::tree, unit.tree)}, unit);
    if (tree.files.front().text == digest(bytes))
        return 0;
    tree.files.push_back({"as-written.cl", digest(bytes), {}});
    unit.tree = digest(encode(tree));
    sources.add(EntryType::tree, unit.tree, "", encode(tree));
    sources.add(EntryType::text, digest(bytes), "", bytes);
    return tree.files.size() - 1;
}

} // namespace

// Writes the text to a file and treats that as one of SOURCES, which is the form that offline compilers get.
Unit TextUnits::store_plain(const std::string& bytes) {
    const std::string plain = plain_text(bytes);
    const fs::path file = scratch_.path() / detail::application_text_name;
    write_file(file, plain);
    DiskFiles files({}, {scratch_.path()});
    Unit unit;
    store_unit(files, {file}, unit, sources_);
    if (key_of_code(unit.code) != text_key(plain))
        refuse({"as a file it would be read as another text"});
    unit.written = WrittenForm{store_own_bytes(bytes, unit, sources_), {}, {}};
    return unit;
}

TextUnits::Stored TextUnits::store_with_includes(const RecordedUnit& recorded, const Settings& settings,
                                                 IncludedFiles& files) {
    files.tree = recorded.tree;
    for (const SourceTree::File& file : files.tree.files)
        files.texts.emplace_back(recording_.texts.at(to_string(file.text)).text);
    const FlattenedAgain again = flatten_again(files, settings);

    Unit unit;
    unit.settings = settings;
    store_flattened(
        files.tree, again.flat, [&](FileId file) { return files.texts[file]; }, unit, sources_);
    unit.written = WrittenForm{0, {}, {}, true};
    files.code = unit.code;
    return {unit, again.lacks_a_header};
}

TextUnits::Stored TextUnits::store(const RecordedUnit& recorded) {
    WrittenBuild build{recording_.texts.at(recorded.text).text, recorded.spelling};
    Settings settings = settings_in(recorded.spelling);
    settings.folders.clear();

    Stored stored;
    IncludedFiles files;
    if (!recorded.tree.files.empty()) {
        stored = store_with_includes(recorded, settings, files);
        build.included = &files;
    } else {
        if (plain_units_.count(recorded.text) == 0)
            plain_units_.emplace(recorded.text, store_plain(std::string(build.text)));
        stored.unit = plain_units_.at(recorded.text);
        stored.unit.settings = settings;
    }
    stored.unit.written->spelling = recorded.spelling;
    if (const BuildKey key = key_of(build); key.doubt)
        stored.unit.written->own_key = OwnKey{key.key, *key.doubt};
    return stored;
}

} // namespace clembed::generator
