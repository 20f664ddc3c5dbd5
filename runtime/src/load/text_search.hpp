// The search for the blobs of an application's text, or of a link of such texts. clembed::build() and
// interception both use it, and keep through it what had to compile.
#pragma once

#include "load/application_text.hpp"
#include "load/search.hpp"

namespace clembed::detail {

/// One clBuildProgram, or a clLinkProgram with the clCompileProgram of each input.
struct TextProgram {
    std::vector<std::shared_ptr<const ApplicationText>> texts;
    std::optional<std::string> link_options{};
};

using Stores = std::vector<const Store*>;

class TextSearch {
public:
    /// The request's own settings are not used.
    TextSearch(const Request& request, TextProgram program, Stores stores);

    /// "text 1a2b3c4d" or "link of text 1a2b3c4d".
    const std::string& name() const { return name_; }
    Search& search() { return search_; }

    /// `from_source` may give nothing. What it does give is cached.
    std::optional<Found> find(Search::Build from_source);

    /// Whether the one text is an input of a link that has a blob for each device.
    bool is_input_of_a_link();

    /// Caches what the driver has built for the application, after find() gave nothing.
    void keep(cl_program built);

    /// Why find() gave no blob, in words that do not name the text.
    std::string cause_of_miss() const;
    /// That a blob is damaged or outdated, if one is.
    std::optional<std::string> warning(bool was_served) const;

    struct Recorded {
        std::optional<std::string> why_not{}; ///< Set if no recording can hold such a program.
        bool is_new = false;
        Digest key{}; ///< For lacking_launch().
    };
    /// Adds the program to the request's recordings, unless it is there already. Throws Error.
    Recorded record() const;

private:
    const ApplicationText& first() const { return *program_.texts.front(); }
    std::optional<std::string> why_no_blob() const;
    Query query_on(const Identity& device, const ApplicationText::Form& form) const;
    Query query_for_input(const Identity& device, const ApplicationText& text) const;
    Plans make_plans(FunctionRef<Query(const Identity&)> query);
    bool has_blobs_of(const ApplicationText::Form& form) const;
    void check_whether_to_cache();
    std::string why_not_from_cache() const;
    void note_nearest_text();

    const Request& request_;
    TextProgram program_;
    Stores stores_;
    std::string name_;
    Unit unit_;
    Search search_;
    Plans plans_;
    bool is_as_given_ = false; ///< Whether the plans are for the given form, and not the portable one.
};

} // namespace clembed::detail
