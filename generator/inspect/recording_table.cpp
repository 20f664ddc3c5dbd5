#include "inspect/recording_table.hpp"

#include "core/format/written_build.hpp"
#include "core/text/lexer.hpp"
#include "core/text/plain_text.hpp"
#include "inspect/inventory.hpp"

namespace clembed::generator {
namespace {

// The name after each `kernel void`, in every branch. A kernel that a macro declares is missed, which is good
// enough to tell texts apart.
Strings kernel_names_in(std::string_view text) {
    const Tokens tokens = tokenize(plain_text(text));
    Strings names;
    bool in_kernel = false;
    for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
        if (tokens[i].is("kernel") || tokens[i].is("__kernel")) {
            in_kernel = true;
        } else if (tokens[i].is("__attribute__")) {
            i = end_of_call(tokens, i);
        } else if (in_kernel && tokens[i].kind == Token::Kind::identifier && tokens[i + 1].is("(")) {
            add_once(names, tokens[i].text);
            in_kernel = false;
        }
    }
    return names;
}

std::string kernels_of(const RecordedBuild& build, const Recording& recording) {
    Strings names;
    for (const RecordedUnit& unit : build.units) {
        Strings texts{unit.text};
        for (const SourceTree::File& file : unit.tree.files)
            add_once(texts, to_string(file.text));
        for (const std::string& text : texts)
            for (const std::string& name : kernel_names_in(recording.texts.at(text).text))
                add_once(names, name);
    }
    return join(names, " ");
}

// Tells apart the builds of one text with different versions of its headers.
std::string headers_of(const RecordedBuild& build) {
    std::string texts;
    for (const RecordedUnit& unit : build.units)
        for (const SourceTree::File& file : unit.tree.files)
            texts += to_string(file.text);
    return texts.empty() ? "" : ", headers " + to_string(digest(texts)).substr(0, 8);
}

Strings row_of(std::string subject, std::string kernels, const Settings& settings,
               const std::set<std::string>& devices) {
    return {std::move(subject), std::move(kernels), join({devices.begin(), devices.end()}, ", "),
            join(to_arguments(settings), " ")};
}

} // namespace

std::string recording_table(const Recording& recording) {
    std::vector<Strings> rows{{"text or program", "kernels", "recorded on", "settings"}};
    for (const auto& [digest, text] : recording.texts) {
        const std::string subject = cat({"text ", digest.substr(0, 8), ", line ", decimal(text.line)});
        for (const auto& [order, build] : text.builds)
            rows.push_back(row_of(cat({build.link_options ? "link of " : "", subject, headers_of(build)}),
                                  kernels_of(build, recording), settings_in(build.units.front().spelling),
                                  build.devices));
    }
    for (const auto& [program, uses] : recording.loads)
        for (const auto& [order, use] : uses)
            rows.push_back(row_of(program, "", use.settings, use.devices));
    return aligned(rows);
}

} // namespace clembed::generator
