#include "programs/missing_blobs.hpp"

#include <algorithm>
#include <set>

namespace clembed::generator {
namespace {

bool no_tool_could_help(const CompileResult& result) {
    return result.kind == CompileResult::Kind::no_kernels ||
           result.cause.kind == Cause::Kind::missing_feature ||
           result.cause.kind == Cause::Kind::compiled_again;
}

} // namespace

void MissingBlobs::add(const SelectedGpus& gpus, const CompileResult& why) {
    for (const SelectedGpu& gpu : gpus)
        missing_.emplace_back(gpu, why);
}

std::size_t MissingBlobs::count_missing(const Selector& selector, const CompileResult* like) const {
    std::set<std::string> names;
    for (const auto& [gpu, why] : missing_)
        if (gpu.selector.text == selector.text &&
            (like == nullptr || (why.kind == like->kind && why.reason == like->reason)))
            names.insert(gpu.name);
    return names.size();
}

CompileResults MissingBlobs::results() const {
    CompileResults results;
    std::set<std::pair<std::string, std::string>> seen;
    for (const auto& [gpu, why] : missing_) {
        const Selector& selector = gpu.selector;
        const auto selected =
            static_cast<std::size_t>(std::count_if(all_.begin(), all_.end(), [&](const SelectedGpu& each) {
                return each.selector.text == selector.text;
            }));
        CompileResult result = why;
        result.device = count_missing(selector, &why) == selected ? selector.text : gpu.name;
        result.offline_selector = parse_selector(result.device);
        result.excused = selector.kind == Selector::Kind::family && no_tool_could_help(why) &&
                         count_missing(selector) < selected;
        if (seen.emplace(result.device, result.reason).second)
            results.push_back(std::move(result));
    }
    return results;
}

} // namespace clembed::generator
