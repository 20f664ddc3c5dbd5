// The files that a driver would read for an application's text, if it compiled that text now.
//
// Drivers agree on a header's own folder, and on the order of the -I folders. They disagree on whether and
// when they look in the working directory and in header programs. Where that could matter, this throws Error,
// and the text is compiled.
#pragma once

#include "core/vendors/vendor.hpp"
#include "headers/file_tree.hpp"

#include <memory>

namespace clembed::detail {

/// One of the headers of clCompileProgram.
struct HeaderProgram {
    std::string name;
    std::shared_ptr<const std::string> text;
};

/// The name of the application's text itself, in logs and in a tree.
inline constexpr const char* application_text_name = "recorded.cl";

class ApplicationFiles final : public FileTree {
public:
    /// `options` is the application's string, and `settings` what clembed reads from it.
    ApplicationFiles(std::string_view options, const Settings& settings, std::vector<HeaderProgram> programs,
                     const Quirks& driver);

    /// `text` has LF line ends. Throws Error, with the reason, if it is not sure what the driver would read.
    FlatTree resolve(std::string_view text, Settings settings);

    /// False if the text turned out to have no include.
    bool has_searched() const { return has_searched_; }

    /// A header that was not found here, but that the driver may find in a folder of the system.
    const std::optional<std::string>& system_header() const { return system_header_; }

    /// Whether a file has changed, appeared or vanished since resolve() looked at it.
    bool have_changed() const;

private:
    /// What was at a path when it was looked at.
    struct Seen {
        std::string stamp;
        std::optional<Digest> bytes{}; ///< If the file was read.
    };

    std::optional<FoundFile> search(const FoundFile& includer, const std::string& spelling) override;
    std::string read(const FoundFile& file) override;
    fs::path name_for(const FoundFile& file, const fs::path& included_as) override;

    std::optional<FoundFile> search_beside(const FoundFile& includer, const std::string& spelling);
    std::vector<FoundFile> search_elsewhere(const FoundFile& includer, const std::string& spelling);
    const HeaderProgram* program_named(const fs::path& name) const;
    Seen& note_seen(const fs::path& path);
    bool look_at(const fs::path& path, const fs::path& name);
    void note_missing(const fs::path& name);
    void require_certainty(const Settings& settings) const;

    HeaderSearch search_;
    std::vector<HeaderProgram> programs_;
    const Quirks& driver_;
    bool has_quoted_folders_;
    bool is_order_unsure_; ///< Whether a driver may skip one of the -I folders, or search it later.
    fs::path working_directory_ = fs::current_path();
    std::map<fs::path, Seen> seen_;
    std::map<fs::path, std::size_t> folder_numbers_;
    std::optional<std::string> system_header_;
    bool has_searched_ = false;
    bool has_searched_on_ = false;
    bool has_left_the_folders_ = false; ///< Whether a header is a program, or in the working directory.
};

} // namespace clembed::detail
