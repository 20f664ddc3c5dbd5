#include "load/text_search.hpp"

#include "core/format/option_string.hpp"
#include "core/format/outline.hpp"
#include "core/format/recorded_builds.hpp"
#include "core/vendors/vendors.hpp"

#include <algorithm>

namespace clembed::detail {
namespace {

constexpr std::string_view not_portable = "a folder in its definitions may be used for more than includes";

// A link reads no header.
TextProgram without_link_folders(TextProgram program) {
    if (contains(program.link_options.value_or(""), "-I"))
        program.link_options = without_folders(*program.link_options).value_or(*program.link_options);
    return program;
}

std::string name_of(const TextProgram& program) {
    Strings names;
    for (const auto& text : program.texts)
        names.push_back(text->name());
    return cat({program.link_options ? "link of " : "", join(names, ", ")});
}

Digest object_key_of(const ApplicationText& text) {
    return object_key(text.portable().key.key, text.portable().settings);
}

} // namespace

TextSearch::TextSearch(const Request& request, TextProgram program, Stores stores)
    : request_(request), program_(without_link_folders(std::move(program))), stores_(std::move(stores)),
      name_(name_of(program_)), search_(request, name_) {}

std::optional<std::string> TextSearch::why_no_blob() const {
    for (const auto& text : program_.texts)
        if (text->why_no_blob())
            return text->why_no_blob();
    return std::nullopt;
}

Query TextSearch::query_on(const Identity& device, const ApplicationText::Form& form) const {
    Digest key = form.key.key;
    if (program_.link_options) {
        std::vector<Digest> objects;
        objects.reserve(program_.texts.size());
        for (const auto& text : program_.texts)
            objects.push_back(object_key_of(*text));
        key = link_key(*program_.link_options, objects);
    }
    const auto words = [this](const Unit& /*unit*/) { return first().words(); };
    return {device, key, form.settings, exact_key(key, form.settings), {&unit_}, words};
}

// The key covers the settings, so the query has none.
Query TextSearch::query_for_input(const Identity& device, const ApplicationText& text) const {
    const Digest key = object_key_of(text);
    return {device,           key, {}, key, {&unit_}, [](const Unit& /*unit*/) { return std::nullopt; },
            EntryType::object};
}

Plans TextSearch::make_plans(FunctionRef<Query(const Identity&)> query) {
    Plan::Stores stores{stores_, search_.cache()};
    if (const std::optional<std::string> reason = why_no_blob()) {
        search_.note("blobs: not used, since " + *reason);
        stores = {};
    }
    Plans plans;
    for (const Identity& device : request_.driver.identities())
        plans.emplace_back(query(device), stores, request_.demand);
    return plans;
}

bool TextSearch::has_blobs_of(const ApplicationText::Form& form) const {
    const Query query = query_on(request_.driver.identity(), form);
    return std::any_of(stores_.begin(), stores_.end(), [&](const Store* store) {
        try {
            return !store->find(query, Store::Reach::all).empty();
        } catch (const Error&) {
            return false; // The plan reports the damage.
        }
    });
}

std::optional<Found> TextSearch::find(Search::Build from_source) {
    // A program of SOURCES has the form that was given, as with DEFINITIONS IMPL=fast. So has a recorded
    // build that was not portable.
    is_as_given_ =
        !program_.link_options && (&first().given() == &first().portable() || has_blobs_of(first().given()));
    const ApplicationText::Form& form = is_as_given_ ? first().given() : first().portable();
    if (form.key.doubt)
        search_.note("blobs: " + describe(because(Reason::Kind::rewritten, *form.key.doubt)));
    plans_ = make_plans([&](const Identity& device) { return query_on(device, form); });
    const auto explain_unknown_text = [&] {
        if (!why_no_blob() && !has_blobs_of(form))
            note_nearest_text();
    };
    std::optional<Found> found = search_.find(plans_, [&] {
        if (request_.log)
            explain_unknown_text();
        std::optional<Built> built = from_source();
        if (built && first().files_have_changed())
            search_.forbid_caching(files_changed_reason);
        else if (built)
            check_whether_to_cache();
        return built;
    });
    if (!found && request_.demand == Demand::embedded)
        explain_unknown_text();
    return found;
}

bool TextSearch::is_input_of_a_link() {
    Plans plans = make_plans([&](const Identity& device) { return query_for_input(device, first()); });
    const bool is_known = std::all_of(plans.begin(), plans.end(), [](Plan& plan) {
        return plan.peek() != nullptr && plan.peek()->origin != Origin::source;
    });
    if (!is_known && (request_.log || request_.demand == Demand::embedded) && !why_no_blob())
        note_nearest_text();
    return is_known;
}

void TextSearch::note_nearest_text() {
    const IncludedFiles* included = first().portable().build.included;
    Entries outlines;
    try {
        for (const Store* store : stores_)
            for (const Entry& outline : store->outlines())
                outlines.push_back(outline);
        if (const auto nearest = describe_nearest(outlines, first().plain(),
                                                  included != nullptr ? included->tree : SourceTree()))
            search_.note("blobs: " + *nearest);
    } catch (const Error& error) {
        search_.note(cat({"blobs: ", error.what()}));
    }
}

void TextSearch::check_whether_to_cache() {
    if (std::none_of(plans_.begin(), plans_.end(), [](const Plan& plan) { return plan.has_asked_cache(); }))
        return;
    for (const auto& text : program_.texts)
        if (const std::optional<std::string> reason = text->why_not_cached())
            return search_.forbid_caching(*reason);
    if (!is_as_given_ && !std::all_of(program_.texts.begin(), program_.texts.end(),
                                      [](const auto& text) { return text->is_portable(); }))
        search_.forbid_caching(not_portable);
}

// An entry for each input lets a later clCompileProgram be put off.
void TextSearch::keep(cl_program built) {
    check_whether_to_cache();
    if (plans_.empty() || !search_.keep(plans_, built) || !program_.link_options)
        return;
    for (const Identity& device : request_.driver.identities()) {
        BlobInfo blob;
        blob.device = device;
        blob.revisions = current_revisions(blob);
        for (const auto& text : program_.texts)
            Cache(request_.cache_directory).store(query_for_input(device, *text), blob, "");
    }
}

std::string TextSearch::why_not_from_cache() const {
    if (request_.cache_directory.empty() || request_.demand == Demand::embedded)
        return "there is no pack";
    const std::string_view why = quirks_of(request_.driver.identity()).why_no_cache;
    return why.empty() ? "it was not in the cache" : cat({"the cache is not used, since ", why});
}

std::string TextSearch::cause_of_miss() const {
    if (request_.demand == Demand::source)
        return "CLEMBED_FORCE is source";
    if (const std::optional<std::string> reason = why_no_blob())
        return *reason;
    if (stores_.empty())
        return why_not_from_cache();
    if (search_.met_a_failure())
        return "its blob did not load";
    if (has_blobs_of(first().portable()))
        return "its blobs are for other devices, drivers or options";
    if (program_.link_options)
        return "no blob was made of that link";
    return first().has_includes() ? "no blob was made of that text with those headers"
                                  : "no blob was made of that text";
}

// A driver may refuse an intact blob, as Intel's does one for another processor. That is no damage. The
// warning of an outdated blob does not name the text: equal warnings are printed once, so a whole pack costs
// one line.
std::optional<std::string> TextSearch::warning(bool was_served) const {
    try {
        for (const Store* store : !was_served && search_.met_a_failure() ? stores_ : Stores())
            for (const Entry& blob : store->find(plans_.front().query(), Store::Reach::all))
                read_payload(blob);
    } catch (const Error& error) {
        return cat({name_, " is compiled, since its blob cannot be read: ", error.what()});
    }
    if (!search_.outdated())
        return std::nullopt;
    return cat({"a blob of a pack is not used: ", describe(*search_.outdated()), ". Capture the pack again"});
}

TextSearch::Recorded TextSearch::record() const {
    WrittenProgram written{{}, program_.link_options};
    for (const auto& text : program_.texts) {
        const bool is_portable = text->is_portable();
        const ApplicationText::Form& form = is_portable ? text->portable() : text->given();
        if (std::optional<std::string> reason = text->why_not_recorded(form))
            return {std::move(reason)};
        if (!is_portable && program_.link_options)
            return {std::string(not_portable)};
        WrittenBuild& build = written.builds.emplace_back(form.build);
        build.spelling.options = without_folders(build.spelling.options).value();
    }
    const bool is_new = add_to_recordings(request_.recordings, [&](const RecordingIndex& present) {
        return lacking_entries(present, written, request_.driver.identities());
    });
    return {std::nullopt, is_new, exact_key_of(written)};
}

} // namespace clembed::detail
