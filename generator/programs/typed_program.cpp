#include "programs/typed_program.hpp"

#include "backends/common/diagnostics.hpp"
#include "typed/checks.hpp"

namespace clembed::generator {
namespace {

void naming_program(const Wanted& wanted, FunctionRef<void()> step) {
    try {
        step();
    } catch (const Error& error) {
        throw Error(error.code(), cat({wanted.subject, " is TYPED, but ", error.what()}), error.build_log());
    }
}

} // namespace

TypedProgram::TypedProgram(ProgramInfo& program, ContainerBuilder& sources, const Wanted& wanted,
                           const BlobPolicy& policy)
    : wanted_(wanted), policy_(policy), search_(program, sources.entries(), policy.context) {
    std::vector<Settings> run_time;
    run_time.reserve(wanted.uses.size());
    for (const RecordedUse& use : wanted.uses)
        run_time.push_back(use.settings);
    naming_program(wanted, [&] { search_.find(run_time); });

    const Signatures signatures = search_.signatures();
    const std::string checks = encode(checks_of(signatures));
    program.checks = digest(checks);
    sources.add(EntryType::checks, *program.checks, "", checks);
    store_signatures(program, signatures, sources);
}

bool TypedProgram::finish(std::string_view blobs) {
    naming_program(wanted_, [&] {
        for (const Entry& blob : blobs_with_key(read_container(blobs), blob_key(wanted_.program, 0)))
            search_.confirm(decode_blob(blob.metadata).settings);
    });
    Strings problems;
    for (const std::string& obstacle : search_.obstacles())
        problems.push_back(cat({wanted_.subject, ": ", obstacle}));
    if (const std::optional<std::string>& log = search_.rejection())
        problems.push_back(cat(
            {wanted_.subject, " gets no typed bindings, since clang rejects its declarations: ",
             located_summary_of(wanted_.locate(*log)),
             ". If it needs definitions from the host, give them in DEFINITIONS, a VARIANT or RECORDED. If "
             "it "
             "needs one vendor's extension, put that part inside #ifdef, or declare the program in a call "
             "without TYPED"}));
    return report(policy_.required ? Diagnosis{{}, {}, problems} : Diagnosis{{}, problems, {}});
}

} // namespace clembed::generator
