#include "core/text/recipe.hpp"

#include "core/support/bytes.hpp"
#include "core/text/build_log.hpp"
#include "core/text/reserved_names.hpp"

#include <algorithm>

namespace clembed::core {
namespace {

// Imitates -D. A real -D comes before the driver's built-in header, but these lines come after it. So a name
// that the header may define needs an #ifndef, if the header's macro should win, or else an #undef.
std::string definition_lines(const Definition& definition) {
    const std::string& name = definition.name;
    if (goes_to_driver(definition))
        return {};
    if (definition.undefined)
        return cat({"#undef ", name, "\n"});
    const std::string line = cat({"#define ", name, definition.parameters, " ", definition.value, "\n"});
    if (yields_to_driver(definition))
        return cat({"#ifndef ", name, "\n", line, "#endif\n"});
    return is_reserved(name) ? cat({"#undef ", name, "\n", line}) : line;
}

class RecipeRunner {
public:
    RecipeRunner(std::string_view recipe, SourceFiles& files, const Settings& settings,
                 const FlattenLimits& limits)
        : files_(files), settings_(settings), limits_(limits) {
        Reader in(recipe);
        strings_ = in.strings();
        parts_ = in.strings();
        for (const std::string& option : settings.options)
            has_folders_ |= starts_with(option, "-I");
    }

    std::string run() {
        text_ = definitions_text(settings_);
        call(0, 0);
        return std::move(text_);
    }

private:
    static const std::string& item(const Strings& list, std::uint64_t index) {
        if (index >= list.size())
            fail_damaged("a recipe names an item that it lacks");
        return list[static_cast<std::size_t>(index)];
    }

    static std::size_t size_from(Reader& in) { return static_cast<std::size_t>(in.number()); }

    bool is_known(std::size_t fact) const { return std::count(known_.begin(), known_.end(), fact) != 0; }

    void lines(std::string_view text) {
        if (text_.back() != '\n')
            text_ += '\n';
        text_ += text;
    }

    void copy(Reader& in) {
        Reader file(files_.text(size_from(in)));
        file.take(in.number());
        text_ += file.take(in.number());
    }

    void insert(Reader& in) {
        const std::string& plain = item(strings_, in.number());
        const std::string& with_folders = item(strings_, in.number());
        text_ += has_folders_ ? with_folders : plain;
    }

    // Whether a condition has the same answer throughout the text. The build has checked that no file changes
    // its macros, but a definition such as -DGPU=MODE could tie one of them to a macro that does change.
    bool is_constant(std::string_view condition) const {
        for (const Definition& definition : settings_.definitions)
            if (!is_number(definition.value) && has_word(condition, definition.name))
                return false;
        return !condition.empty();
    }

    void call(std::uint64_t part, std::size_t depth) {
        Reader in(item(parts_, part));
        const std::size_t fact = size_from(in);
        const std::uint64_t flags = in.number();
        const std::string_view guard = trim(item(strings_, fact));
        if ((text_.size() >> 20) >= limits_.mebibytes || depth > 5 * limits_.depth)
            fail_too_large(name_, line_, limits_);
        // Leave out the repeat, but have the compiler check that the guard is set. It may not be, if the
        // driver predefines the guard of an outer header, which was then skipped.
        if (is_known(fact))
            return lines(cat({(flags & guard_has_value) != 0 ? "#if !" : "#ifndef ", guard,
                              "\n#error clembed left out a repeated header, but ", guard,
                              " is not defined: does the driver define an include guard?\n#endif\n"}));
        if (++calls_ > limits_.inclusions)
            fail_too_large(name_, line_, limits_);

        const std::size_t known_before = known_.size();
        if ((flags & guard_comes_first) != 0)
            known_.push_back(fact);
        while (!in.at_end())
            run_branch(in, depth + 1);
        const Definition* definition = settings_.find(guard);
        if ((flags & guard_implies_part_read) == 0 || (definition != nullptr && !definition->undefined))
            known_.resize(known_before);
        known_.push_back(fact);
    }

    void open(Reader& in, std::size_t depth) {
        const std::size_t fact = size_from(in);
        if (depth > 5 * limits_.depth)
            fail_too_large(name_, line_, limits_);
        // A branch inside another with the same condition is always taken, so the guards that it sets stay
        // known.
        const bool always_taken = is_known(fact);
        const std::size_t known_before = known_.size();
        if (is_constant(item(strings_, fact)))
            known_.push_back(fact);
        run_branch(in, depth + 1);
        if (!always_taken)
            known_.resize(known_before);
    }

    void run_branch(Reader& in, std::size_t depth) {
        while (!in.at_end()) {
            switch (static_cast<RecipeStep>(in.fixed(1))) {
            case RecipeStep::copy: copy(in); break;
            case RecipeStep::mark:
                name_ = files_.name(size_from(in));
                line_ = size_from(in);
                lines(line_mark(line_, name_));
                break;
            case RecipeStep::lines: lines(item(strings_, in.number())); break;
            case RecipeStep::insert: insert(in); break;
            case RecipeStep::call: call(in.number(), depth); break;
            case RecipeStep::open: open(in, depth); break;
            case RecipeStep::close: return;
            default: fail_damaged("a recipe has a step that this clembed does not know");
            }
        }
    }

    SourceFiles& files_;
    const Settings& settings_;
    const FlattenLimits& limits_;
    Strings strings_;
    Strings parts_;
    bool has_folders_ = false;

    std::string text_;
    /// The facts that hold at the end of `text_`, as indices into `strings_`: guards that are set, and
    /// conditions that are true.
    std::vector<std::size_t> known_;
    std::size_t calls_ = 0;
    std::string name_; ///< The file and line of the last mark, for an error message.
    std::size_t line_ = 1;
};

} // namespace

std::string definitions_text(const Settings& settings) {
    std::string text = line_mark(1, "<definitions>");
    for (const Definition& definition : settings.definitions)
        text += definition_lines(definition);
    return text;
}

void fail_too_large(std::string_view name, std::size_t line, const FlattenLimits& limits) {
    fail_at(name, line,
            cat({"the includes expand to more than ", decimal(limits.mebibytes), " MiB or ",
                 decimal(limits.inclusions),
                 " files: a header here may need an include guard, or a first #include outside every #if"}));
}

std::string follow_recipe(std::string_view recipe, SourceFiles& files, const Settings& settings,
                          const FlattenLimits& limits) {
    return RecipeRunner(recipe, files, settings, limits).run();
}

} // namespace clembed::core
