#include "shipped.hpp"

#include "command.hpp"
#include "core/select/matching.hpp"

#include <algorithm>
#include <stdexcept>

namespace bench {

Shipped::Shipped(const std::string& executable) : file_(read_file(executable)) {
    const std::string_view file = file_;
    for (std::size_t at = 0; (at = file.find(core::container_magic, at)) != std::string_view::npos;) {
        const auto size = static_cast<std::size_t>(core::container_size(file.substr(at)));
        if (size != 0)
            add(file.substr(at, size));
        at += std::max<std::size_t>(size, 1);
    }
    if (sources.empty())
        throw std::runtime_error(executable + " has no embedded sources");
}

void Shipped::add(std::string_view container) {
    total_size += container.size();
    Program program;
    for (const core::Entry& entry : core::read_container(container)) {
        if (entry.type == core::EntryType::program)
            program.description = entry;
        else if (entry.type == core::EntryType::blob)
            program.blobs.push_back(entry);
        else if (entry.type == core::EntryType::text)
            sources = container;
    }
    if (program.blobs.empty())
        return;
    const auto tier = [](const core::Entry& blob) {
        return core::rule_for(core::decode_blob(blob.metadata).format).tier;
    };
    std::stable_sort(program.blobs.begin(), program.blobs.end(),
                     [&](const core::Entry& a, const core::Entry& b) { return tier(a) < tier(b); });
    const core::ProgramInfo info = core::decode_program(program.description.metadata);
    program.name = info.name;
    program.stem = info.stem;
    programs.push_back(std::move(program));
}

} // namespace bench
