// A text that an application gives to clBuildProgram, clCompileProgram or clembed::build(), together with the
// files that it includes at that moment.
#pragma once

#include "core/format/folder_macros.hpp"
#include "core/format/written_build.hpp"
#include "core/text/vocabulary.hpp"
#include "headers/application_files.hpp"

namespace clembed::detail {

/// Immutable, so threads may share it.
class ApplicationText {
public:
    /// A build, with what follows from it.
    struct Form {
        WrittenBuild build;
        Settings settings;
        BuildKey key;
    };

    /// Reads the headers. Throws Error for malformed options.
    ApplicationText(std::shared_ptr<const std::string> bytes, Spelling spelling,
                    std::vector<HeaderProgram> programs, const Identity& device);
    ApplicationText(const ApplicationText&) = delete;
    ApplicationText& operator=(const ApplicationText&) = delete;

    /// As the application gave it.
    const Form& given() const { return given_; }
    /// The same, without the folders that its macros name, and without the headers that no device reads. See
    /// folder_macros.hpp.
    const Form& portable() const { return portable_ ? *portable_ : given_; }
    /// The slow and sure test that both forms mean the same. Only then may the portable one be recorded or
    /// cached.
    bool is_portable() const;

    /// "text 1a2b3c4d", for messages.
    const std::string& name() const { return name_; }
    /// With LF line ends.
    std::string_view plain() const { return plain_; }
    bool has_includes() const { return given_.build.included != nullptr; }
    Vocabulary words() const;

    /// A text that gives the same program under the application's options, and needs no file.
    std::string_view self_contained() const { return has_includes() ? flat_.text : *bytes_; }

    /// Why no blob can stand for it, as far as quick tests tell.
    const std::optional<std::string>& why_no_blob() const { return why_no_blob_; }
    /// The same by slow and sure tests. They need only run before a text is recorded or cached: a text that
    /// fails them then has no blob to be found.
    std::optional<std::string> why_not_recorded(const Form& form) const;
    std::optional<std::string> why_not_cached() const;

    /// Whether the driver may have read other files than this did. Ask right after the driver has compiled.
    bool files_have_changed() const { return files_ && files_->have_changed(); }

private:
    void read_headers(std::vector<HeaderProgram> programs, const Identity& device);
    void make_portable();
    std::vector<std::string_view> texts() const;
    std::optional<std::string> why_it_reads_outside(const std::vector<std::string_view>& texts) const;
    std::optional<std::string> why_not_kept() const;

    std::shared_ptr<const std::string> bytes_;
    Form given_;
    std::string plain_;
    std::string name_;
    std::optional<std::string> why_no_blob_;

    std::optional<ApplicationFiles> files_;
    IncludedFiles given_files_;
    IncludedFiles portable_files_;
    std::optional<Form> portable_;
    std::vector<FolderMacro> folder_macros_;
    FlatSource flat_; ///< Its text lacks the definitions, which the driver gets from the options.
};

/// The reason to give if files_have_changed().
inline constexpr std::string_view files_changed_reason = "a header changed while the driver compiled it";

} // namespace clembed::detail
