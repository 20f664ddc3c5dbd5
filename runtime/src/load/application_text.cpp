#include "load/application_text.hpp"

#include "core/format/option_string.hpp"
#include "core/format/run_time_text.hpp"
#include "core/select/effective_settings.hpp"
#include "core/support/fail.hpp"
#include "core/text/source_words.hpp"
#include "core/vendors/vendors.hpp"

#include <algorithm>

namespace clembed::detail {
namespace {

// Such as -isystem, -nostdinc, and -Xclang with whatever follows it.
bool may_change_the_search(const std::string& option) {
    return starts_with_any(option, "-i --i -X -nostd --sysroot -working-directory -Wp,");
}

Digest code_of_files(const IncludedFiles& files, const Settings& settings, bool has_revised_meaning) {
    return code_of(
        files.tree, [&](FileId file) { return files.texts[file]; }, settings, has_revised_meaning);
}

} // namespace

ApplicationText::ApplicationText(std::shared_ptr<const std::string> bytes, Spelling spelling,
                                 std::vector<HeaderProgram> programs, const Identity& device)
    : bytes_(std::move(bytes)) {
    given_.settings = settings_in(spelling);
    given_.build = {without_random_ending(without_terminators(*bytes_)), std::move(spelling)};
    plain_ = plain_text(given_.build.text);
    name_ = "text " + to_string(digest(plain_)).substr(0, 8);
    try {
        if (may_include(plain_, given_.settings))
            read_headers(std::move(programs), device);
    } catch (const Error& error) {
        const std::string_view log = trim(error.build_log());
        why_no_blob_ = log.empty() ? error.what() : cat({"its includes cannot be followed: ", log});
    } catch (const fs::filesystem_error& error) {
        why_no_blob_ = cat({"its includes cannot be followed: ", error.code().message()});
    }
    given_.key = key_of(given_.build);
    if (has_includes() || defines_a_path(given_.settings))
        make_portable();

    std::vector<std::string_view> suspects;
    for (const std::string_view text : texts())
        if (may_mention_outside(text))
            suspects.push_back(text);
    if (!why_no_blob_ && (!suspects.empty() || may_mention_outside(encode(given_.settings))))
        why_no_blob_ = why_it_reads_outside(suspects);
}

void ApplicationText::read_headers(std::vector<HeaderProgram> programs, const Identity& device) {
    const Settings& settings = given_.settings;
    const std::string& options = given_.build.spelling.options;
    files_.emplace(options, settings, std::move(programs), quirks_of(device));
    FlatTree resolved = files_->resolve(plain_, settings);
    if (!files_->has_searched())
        return files_.reset();
    if (std::any_of(settings.options.begin(), settings.options.end(), may_change_the_search) ||
        injects_a_header(device) || !without_folders(options))
        fail(CL_INVALID_VALUE, {"its options may change where the driver looks for headers"});
    if (const std::optional<std::string> doubt = doubt_about_file(given_.build.text, options))
        fail(CL_INVALID_VALUE, {"it has includes, and ", *doubt});

    given_files_.tree = resolved.tree;
    for (FileId file = 0; file < resolved.tree.files.size(); ++file)
        given_files_.texts.push_back(files_->stored_text(file));
    flat_ = std::move(resolved.flat);
    flat_.text.erase(0, definitions_text(settings).size());
    given_files_.code = code_of_files(given_files_, settings, flat_.has_revised_meaning);
    given_.build.included = &given_files_;
}

void ApplicationText::make_portable() {
    if (!has_includes())
        given_files_ = {{{{}}, {0}}, {plain_}, {}};
    portable_files_ = given_files_;
    const bool has_emptied = empty_unread_headers(portable_files_, flat_.read_files);
    WrittenBuild build{given_.build.text, given_.build.spelling, has_includes() ? &portable_files_ : nullptr};
    folder_macros_ = remove_folders_of_macros(build.spelling, portable_files_);
    if (!has_emptied && folder_macros_.empty())
        return;
    portable_files_.code = code_of_files(portable_files_, given_.settings, flat_.has_revised_meaning);
    portable_ = Form{build, settings_in(build.spelling), key_of(build)};
}

// The build flattens the portable form again. That must give the same text as the real files, but for the
// folders in the messages about missing headers.
bool ApplicationText::is_portable() const {
    for (const FolderMacro& macro : folder_macros_)
        if (!can_only_name_headers(macro.name, given_files_, given_.settings))
            return false;
    if (!portable_ || !has_includes())
        return true;
    const auto flatten_form = [](const Form& form) {
        const Settings settings{form.settings.definitions, form.settings.options};
        FlatSource flat = flatten_again(*form.build.included, settings).flat;
        flat.text.erase(0, definitions_text(settings).size());
        return flat;
    };
    try {
        FlatSource real = flatten_form(given_);
        FlatSource portable = flatten_form(*portable_);
        for (const FolderMacro& macro : folder_macros_) {
            real.text = replace_all(real.text, macro.folder + "/", macro.placeholder + "/");
            portable.text = replace_all(portable.text, macro.folder + "/", macro.placeholder + "/");
        }
        return real.text == portable.text && real.has_revised_meaning == portable.has_revised_meaning;
    } catch (const Error&) {
        return false;
    }
}

std::vector<std::string_view> ApplicationText::texts() const {
    return has_includes() ? given_files_.texts : std::vector<std::string_view>{plain_};
}

Vocabulary ApplicationText::words() const {
    Vocabulary vocabulary;
    for (const std::string_view text : texts())
        vocabulary.add(vocabulary_of_source(text));
    return vocabulary;
}

std::optional<std::string>
ApplicationText::why_it_reads_outside(const std::vector<std::string_view>& texts) const {
    const std::optional<std::string_view> word =
        word_that_reads_outside(texts, given_.settings, has_includes());
    return word ? std::optional(cat({"through ", *word, " it may read a file or the clock"})) : std::nullopt;
}

std::optional<std::string> ApplicationText::why_not_kept() const {
    return why_no_blob_ ? why_no_blob_ : why_it_reads_outside(texts());
}

std::optional<std::string> ApplicationText::why_not_recorded(const Form& form) const {
    if (!without_folders(given_.build.spelling.options))
        return "drivers may disagree on where a folder ends in its options";
    if (contains(plain_, {"\0", 1}))
        return "it has a zero byte";
    if (names_a_header(compile_options(given_.settings)))
        return "its options name a header";
    if (has_includes() && has_path_from_a_macro(*form.build.included))
        return "a macro holds the path of a header, and may be used for more than includes";
    return why_not_kept();
}

// The cache holds what the driver made of the real files, and that may be more files than were found here.
std::optional<std::string> ApplicationText::why_not_cached() const {
    if (names_a_header(compile_options(given_.settings)))
        return "its options name a header";
    if (files_ && files_->system_header())
        return cat({"the driver may have read a ", *files_->system_header(), " of its own"});
    return why_not_kept();
}

} // namespace clembed::detail
