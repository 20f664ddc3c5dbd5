#include "load/text.hpp"

#include "core/format/option_string.hpp"
#include "core/format/recorded_builds.hpp"
#include "core/format/run_time_text.hpp"
#include "core/select/effective_settings.hpp"
#include "core/support/fail.hpp"
#include "core/text/source_words.hpp"
#include "load/host_api.hpp"
#include "load/search.hpp"
#include "stores/catalog_store.hpp"

namespace clembed {
namespace detail {
namespace {

// A quick test that spares most texts the lexer, which takes as long as loading the blob. Comments often say
// "include", so it skips the lines that are sure to be // comments.
bool code_may_mention_outside(std::string_view text) {
    if (!may_mention_outside(text))
        return false;
    while (!text.empty()) {
        const std::string_view line = trim(take_until(text, '\n'));
        const bool is_comment = starts_with(line, "//") && !contains(line, "*/") && !contains(line, "\"");
        if (!is_comment && may_mention_outside(line))
            return true;
    }
    return false;
}

// The build of one text that was made at run time: its key, its plans and its entry in a recording.
class TextSearch {
public:
    /// `spelling` is how the request's settings were written. The text must outlive the search.
    TextSearch(const Request& request, std::string_view text, Spelling spelling)
        : request_(request), build_{without_terminators(text), std::move(spelling)}, text_(plain_text(text)),
          key_(key_of(build_)), name_("text " + to_string(digest(text_)).substr(0, 8)),
          search_(request, name_) {}

    const WrittenBuild& build() const { return build_; }
    Search& search() { return search_; }

    std::optional<Found> find(Plan::Stores stores, Search::Build from_source) {
        if (key_.doubt)
            search_.note("blobs: " + describe(because(Reason::Kind::rewritten, *key_.doubt)));
        // The quick test misses a word that is pasted, or split over lines. Such a text is never recorded, so
        // it has no blob. But the cache would store it, so with a cache the lexer always runs.
        if (stores.cache != nullptr || code_may_mention_outside(text_) ||
            may_mention_outside(encode(request_.settings))) {
            if (const auto word = word_that_reads_outside(text_, request_.settings)) {
                search_.note(
                    cat({"blobs: not used, since through ", *word, " it may read a file or the clock"}));
                stores = {};
            }
        }
        Plans plans;
        for (const Identity& device : request_.driver.identities())
            plans.emplace_back(query_on(device), stores, request_.demand);
        return search_.find(plans, from_source);
    }

    // It does not name the text. Equal warnings are printed once, so a whole pack costs one line.
    std::string outdated_warning() const {
        if (!search_.outdated())
            return {};
        return cat(
            {"a blob of a pack is not used: ", describe(*search_.outdated()), ". Capture the pack again"});
    }

    // A driver may refuse an intact blob, as Intel's does one for another processor. That is no damage.
    std::string damage_in(const std::vector<const Store*>& stores) const {
        if (!search_.met_a_failure())
            return {};
        try {
            for (const Store* store : stores)
                for (const Entry& blob : store->find(query_on(request_.driver.identity()), Store::Reach::all))
                    read_payload(blob);
        } catch (const Error& error) {
            return cat({name_, " is compiled, since its blob cannot be read: ", error.what()});
        }
        return {};
    }

    bool record(const fs::path& recording) const {
        const std::optional<std::string> options = without_folders(build_.spelling.options);
        if (!options || contains(text_, {"\0", 1}) || names_a_header(compile_options(request_.settings)) ||
            word_that_reads_outside(text_, request_.settings))
            return false;
        const WrittenBuild recorded{build_.text, {*options, build_.spelling.definitions}};
        return add_to_recording(recording, [&](std::string_view content) {
            return lacking_entries(content, recorded, request_.driver.identities());
        });
    }

private:
    Query query_on(const Identity& device) const {
        const auto words = [this](const Unit& /*unit*/) {
            Vocabulary vocabulary;
            vocabulary.add(vocabulary_of_source(text_));
            return vocabulary;
        };
        return {device, key_.key, request_.settings, exact_key(key_.key, request_.settings), {&unit_}, words};
    }

    const Request& request_;
    WrittenBuild build_;
    std::string text_; ///< As plain_text() gives it.
    BuildKey key_;
    std::string name_;
    Unit unit_;
    Search search_;
};

Request request_for(const TextBuild& build) {
    Options options;
    options.build_options = build.options;
    return {build.api, build.context, build.devices, options};
}

} // namespace

Served serve_text(const TextBuild& build, const std::vector<const Store*>& stores) {
    const Request request = request_for(build);
    const auto lock = request.lock_driver();
    TextSearch text(request, build.text, spelling_of(build.options, {}));
    if (stores.empty())
        text.search().note("blobs: there is no pack and no INTERCEPT target");
    std::optional<Found> found = text.find({stores}, [] { return std::nullopt; });
    if (found)
        return {std::move(found->built.program), found->origin, text.search().explain(found->origin),
                text.outdated_warning()};
    const std::string damage = text.damage_in(stores);
    return {nullptr, Origin::source, text.search().explain(Origin::source),
            damage.empty() ? text.outdated_warning() : damage};
}

bool record_text(const TextBuild& build, const fs::path& recording) {
    const Request request = request_for(build);
    return TextSearch(request, build.text, spelling_of(build.options, {})).record(recording);
}

} // namespace detail

Program build(const Catalog& catalog, const Text& text, cl_context context,
              const std::vector<cl_device_id>& devices, const Options& options) {
    using namespace detail;
    return naming_errors("build", [&] {
        const Request request(host_api(), context, devices, options);
        const auto lock = request.lock_driver();
        const CatalogStore store(catalog);
        TextSearch search(request, text.view(), spelling_of(options.build_options, options.definitions));
        std::optional<Found> found = search.find({{&store}, search.search().cache()}, [&] {
            return request.driver.build_source({with_prelude(search.build())});
        });
        // A text that does not compile is left out, since it would fail the next build of the application.
        if (!request.record_file.empty() && found)
            search.record(request.record_file);
        return search.search().result(std::move(found));
    });
}

Program build(const Catalog& catalog, const Text& text, cl_context context, cl_device_id device,
              const Options& options) {
    return build(catalog, text, context, std::vector<cl_device_id>{device}, options);
}

} // namespace clembed
