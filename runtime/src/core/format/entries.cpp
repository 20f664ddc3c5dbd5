#include "core/format/entries.hpp"

#include "core/format/older_data.hpp"

namespace clembed::core {
namespace {

void write_settings_of(Writer& out, const Unit& unit) {
    out.string(encode(unit.settings)).number(unit.device_settings.size());
    for (const DeviceSettings& clause : unit.device_settings)
        out.string(clause.selector).string(encode(clause.settings));
}

std::string encode_written_form(const WrittenForm& form) {
    Writer out;
    out.number(form.file).string(form.spelling.options).string(encode(form.spelling.definitions));
    out.number(form.own_key ? 1 : 0);
    if (form.own_key)
        out.digest(form.own_key->key).string(form.own_key->reason);
    return (form.has_includes ? out.number(1) : out).bytes();
}

WrittenForm decode_written_form(std::string_view bytes) {
    Reader in(bytes);
    WrittenForm form{
        static_cast<std::size_t>(in.number()), {std::string(in.string()), decode_settings(in.string())}, {}};
    if (in.number() != 0)
        form.own_key = OwnKey{in.digest(), std::string(in.string())};
    form.has_includes = !in.at_end() && in.number() != 0;
    return form;
}

std::string encode(const Unit& unit) {
    Writer out;
    out.string(unit.name).digest(unit.tree).digest(unit.code);
    write_settings_of(out, unit);
    out.strings(unit.include_macros).number(unit.ships_source ? 1 : 0);
    if (unit.misses_a_header || !unit.embedded_options.empty() || unit.written)
        out.number(unit.misses_a_header ? 1 : 0).strings(unit.embedded_options);
    if (unit.written)
        out.string(encode_written_form(*unit.written));
    return out.bytes();
}

Unit decode_unit(std::string_view bytes) {
    Reader in(bytes);
    Unit unit;
    unit.name = in.string();
    unit.tree = in.digest();
    unit.code = in.digest();
    unit.settings = decode_settings(in.string());
    for (std::size_t left = in.count(); left > 0; --left)
        unit.device_settings.push_back({std::string(in.string()), decode_settings(in.string())});
    unit.include_macros = in.strings();
    unit.ships_source = in.number() != 0;
    if (!in.at_end()) {
        unit.misses_a_header = in.number() != 0;
        unit.embedded_options = in.strings();
    }
    if (!in.at_end())
        unit.written = decode_written_form(in.string());
    return unit;
}

Revisions read_revisions(Reader& in) {
    Revisions revisions;
    for (std::size_t left = in.count(); left > 0; --left)
        revisions.push_back({static_cast<Maker>(in.fixed(1)), static_cast<std::uint32_t>(in.number())});
    return revisions;
}

std::size_t read_file_index(Reader& in, std::size_t file_count) {
    const std::uint64_t index = in.number();
    if (index >= file_count)
        fail_damaged("a source tree names a file that it lacks");
    return static_cast<std::size_t>(index);
}

} // namespace

Digest key_of_code(Digest code) {
    return digest(Writer().number(0).digest(code).bytes());
}

Digest object_key(Digest key, const Settings& settings) {
    return digest(Writer().string("object").digest(key).string(encode(settings)).bytes());
}

Digest object_key(const Unit& unit) {
    return object_key(unit.own_key() != nullptr ? unit.own_key()->key : key_of_code(unit.code),
                      unit.settings);
}

Digest link_key(std::string_view options, const std::vector<Digest>& objects) {
    Writer out;
    out.string("link").string(trim(options));
    for (const Digest object : objects)
        out.digest(object);
    return digest(out.bytes());
}

Digest blob_key(const ProgramInfo& program, std::size_t unit) {
    if (program.link_options) {
        std::vector<Digest> objects;
        objects.reserve(program.units.size());
        for (const Unit& input : program.units)
            objects.push_back(object_key(input));
        return link_key(*program.link_options, objects);
    }
    if (const OwnKey* own = program.units[unit].own_key())
        return own->key;
    Writer out;
    out.number(program.library ? 1 : 0).digest(program.units[unit].code);
    if (!program.library) {
        for (std::size_t i = 1; i < program.units.size(); ++i) {
            out.digest(program.units[i].code);
            write_settings_of(out, program.units[i]);
        }
    }
    return digest(out.bytes());
}

Digest cache_key(Digest exact_key, Identity device, std::string name) {
    device.name = std::move(name);
    device.pci_id.clear();
    return digest(Writer().digest(exact_key).string(encode(device)).bytes());
}

Digest recipe_key(const Unit& unit) {
    return digest(Writer().digest(unit.tree).string(encode(unit.settings)).bytes());
}

std::string encode(const Settings& settings) {
    Writer out;
    out.number(settings.definitions.size());
    for (const Definition& definition : settings.definitions)
        out.string(to_string(definition));
    return out.strings(settings.options).bytes();
}

Settings decode_settings(std::string_view bytes) {
    Reader in(bytes);
    Settings settings;
    for (std::size_t left = in.count(); left > 0; --left)
        settings.define(definition_from_string(in.string()));
    settings.options = in.strings();
    return settings;
}

std::string encode(const Identity& identity) {
    Writer out;
    for (const IdentityField& field : identity_fields)
        if (field.member != &Identity::pci_id || !identity.pci_id.empty())
            out.string(identity.*field.member);
    return out.bytes();
}

Identity decode_identity(std::string_view bytes) {
    Reader in(bytes);
    Identity identity;
    for (const IdentityField& field : identity_fields)
        if (field.member != &Identity::pci_id || !in.at_end())
            identity.*field.member = in.string();
    return identity;
}

std::string encode(const ProgramInfo& program) {
    Writer out;
    out.string(program.scope).string(program.name).string(program.stem).number(program.library ? 1 : 0);
    out.number(program.units.size());
    for (const Unit& unit : program.units)
        out.string(encode(unit));
    out.strings(program.local_sizes).string(program.variant);
    if (program.link_options || !program.launches.empty() || program.checks)
        out.strings(program.link_options ? Strings{*program.link_options} : Strings());
    if (!program.launches.empty() || program.checks)
        out.number(program.launches.size());
    for (const Launch& launch : program.launches)
        out.string(launch.kernel).string(launch.size).number(launch.is_global ? 1 : 0);
    return (program.checks ? out.digest(*program.checks) : out).bytes();
}

ProgramInfo decode_program(std::string_view bytes) {
    Reader in(bytes);
    ProgramInfo program;
    program.scope = in.string();
    program.name = in.string();
    program.stem = in.string();
    program.library = in.number() != 0;
    for (std::size_t left = in.count(); left > 0; --left)
        program.units.push_back(decode_unit(in.string()));
    if (program.units.empty())
        fail_damaged("a program has no text");
    program.local_sizes = in.strings();
    program.variant = in.string();
    for (const std::string& options : in.at_end() ? Strings() : in.strings())
        program.link_options = options;
    for (std::size_t left = in.at_end() ? 0 : in.count(); left > 0; --left)
        program.launches.push_back({std::string(in.string()), std::string(in.string()), in.number() != 0});
    if (!in.at_end())
        program.checks = in.digest();
    return program;
}

std::string encode(const BlobInfo& blob) {
    Writer out;
    out.fixed(static_cast<std::uint8_t>(blob.format), 1).string(encode(blob.device));
    out.string(blob.program).string(blob.selector).string(blob.toolchain);
    out.string(encode(blob.settings)).string(encode(blob.recorded)).string(blob.options);
    out.strings(blob.kernels).strings(blob.assumed_macros).string(blob.route).number(blob.revisions.size());
    for (const Revision& revision : blob.revisions)
        out.fixed(static_cast<std::uint8_t>(revision.maker), 1).number(revision.number);
    return out.bytes();
}

BlobInfo decode_blob(std::string_view bytes) {
    Reader in(bytes);
    BlobInfo blob;
    blob.format = static_cast<BlobFormat>(in.fixed(1));
    blob.device = decode_identity(in.string());
    blob.program = in.string();
    blob.selector = in.string();
    blob.toolchain = in.string();
    blob.settings = decode_settings(in.string());
    blob.recorded = decode_settings(in.string());
    blob.options = in.string();
    blob.kernels = in.strings();
    blob.assumed_macros = in.strings();
    if (!in.at_end())
        blob.route = in.string();
    blob.revisions = in.at_end() ? infer_revisions(blob) : read_revisions(in);
    return blob;
}

std::uint32_t device_hint(const Identity& device) {
    // AMD's names have features after a colon, as in "gfx90a:xnack-", which a blob may leave out.
    std::string_view model = device.architecture.empty() ? device.name : device.architecture;
    return static_cast<std::uint32_t>(checksum(take_until(model, ':'))) | 1U;
}

std::string encode(const SourceTree& tree) {
    Writer out;
    out.number(tree.files.size());
    for (const SourceTree::File& file : tree.files) {
        out.string(file.name).digest(file.text).number(file.includes.size() + (file.original ? 1 : 0));
        if (file.original)
            out.string("").number(*file.original);
        for (const SourceTree::Include& include : file.includes)
            out.string(include.spelling).number(include.file);
    }
    out.number(tree.roots.size());
    for (const std::size_t root : tree.roots)
        out.number(root);
    return out.bytes();
}

SourceTree decode_tree(std::string_view bytes) {
    Reader in(bytes);
    SourceTree tree;
    const std::size_t file_count = in.count();
    while (tree.files.size() < file_count) {
        SourceTree::File& file = tree.files.emplace_back();
        file.name = in.string();
        file.text = in.digest();
        for (std::size_t left = in.count(); left > 0; --left) {
            const std::string_view spelling = in.string();
            if (spelling.empty())
                file.original = read_file_index(in, file_count);
            else
                file.includes.push_back({std::string(spelling), read_file_index(in, file_count)});
        }
    }
    for (std::size_t left = in.count(); left > 0; --left)
        tree.roots.push_back(read_file_index(in, file_count));
    return tree;
}

} // namespace clembed::core
