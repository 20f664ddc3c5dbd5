#include "programs/stored_gaps.hpp"

namespace clembed::generator {

Digest gaps_key(const ProgramInfo& program) {
    return digest(Writer().digest(blob_key(program, 0)).string(program.qualified_name()).bytes());
}

void add_gaps(const CompileResult& result, StoredGaps& to) {
    if (result.kind != CompileResult::Kind::compiled)
        to.insert({result.device, describe_cause(result)});
    for (const CompileResult& gap : result.gaps)
        add_gaps(gap, to);
}

void store_gaps(const ProgramInfo& program, const StoredGaps& gaps, ContainerBuilder& container) {
    Writer out;
    for (const StoredGap& gap : gaps)
        out.string(gap.device).string(gap.cause);
    if (!gaps.empty())
        container.add(EntryType::gap, gaps_key(program), "", out.bytes());
}

StoredGaps read_gaps(const ProgramInfo& program, const Entries& entries) {
    StoredGaps gaps;
    if (const Entry* entry = find_entry(entries, EntryType::gap, gaps_key(program))) {
        const std::string payload = read_payload(*entry);
        for (Reader in(payload); !in.at_end();)
            gaps.insert({std::string(in.string()), std::string(in.string())});
    }
    return gaps;
}

} // namespace clembed::generator
