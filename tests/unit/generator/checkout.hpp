// A user's files on disk, read as a build reads them.
#pragma once

#include "unit/project.hpp"

#include "sources/store_unit.hpp"
#include "system/scratch_directory.hpp"

namespace clembed::test {

using namespace generator;

struct StoredProgram {
    ProgramInfo info;
    ContainerBuilder sources{best_codec};

    const Unit& unit() const { return info.units.front(); }
};

class Checkout {
public:
    explicit Checkout(std::initializer_list<NamedText> files) {
        for (const NamedText& file : files) {
            fs::create_directories(path(file.name).parent_path());
            write_file(path(file.name), file.text);
        }
    }

    fs::path path(std::string_view name) const { return scratch_.path() / fs::u8path(name); }

    /// The project's root is src/, and its include directories are first/ and second/.
    DiskFiles files() const { return {{path("first"), path("second")}, {path("src")}}; }

    StoredProgram store(std::string_view source, std::string_view options = "") const {
        StoredProgram program;
        program.info.scope = "kernels";
        program.info.name = "a";
        program.info.units.emplace_back().settings = settings_of(options);
        DiskFiles disk = files();
        store_unit(disk, {path(source)}, program.info.units.front(), program.sources);
        return program;
    }

private:
    ScratchDirectory scratch_;
};

} // namespace clembed::test
