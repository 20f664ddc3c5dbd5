#include "typed/declarations.hpp"

#include "backends/clang/llvm_tools.hpp"
#include "core/text/build_log.hpp"
#include "core/text/lexer.hpp"

#include <algorithm>

namespace clembed::generator {
namespace {

// The index of the `}` that closes `tokens[open]`, or of the last token.
std::size_t closing_brace(const Tokens& tokens, std::size_t open) {
    std::size_t depth = 0;
    for (std::size_t i = open; i < tokens.size(); ++i) {
        depth += tokens[i].is("{") ? 1U : 0U;
        if (tokens[i].is("}") && --depth == 0)
            return i;
    }
    return tokens.size() - 1;
}

// The preprocessor writes `# 12 "file"` where its lines stop following those of the text.
bool is_line_marker(std::string_view line) {
    return starts_with(line, "# ");
}

// Keeps only the line ends and the markers, so that the later lines keep their numbers.
std::string emptied(std::string_view body) {
    std::string kept;
    while (contains(body, "\n")) {
        const std::string_view line = take_until(body, '\n');
        kept.append(is_line_marker(line) ? line : "").append("\n");
    }
    return kept;
}

// Equal for texts that differ only in blank lines and markers, as do two results of one #if inside a body.
Digest meaning_of(std::string_view declarations, const Strings& arguments) {
    Writer meaning;
    meaning.strings(arguments);
    for (const std::string& line : split(declarations, '\n'))
        if (!is_line_marker(line) && !trim(line).empty())
            meaning.string(line);
    return digest(meaning.bytes());
}

// SPIR's layouts are those that the OpenCL specification gives, on any device. Of the program's options, only
// those that can change a declaration are passed, since the others may be one vendor's own.
Strings front_end_arguments(const BuildOptions& options) {
    Strings arguments{"-target", "spir64", "-x", "cl", "-cl-std=CL1.2", "-w", "-fno-crash-diagnostics"};
    for (const std::string& argument : options.arguments())
        if (starts_with_any(argument, "-D -U -cl-std= -cl-fast-relaxed-math -fpack-struct -fshort-enums"))
            arguments.push_back(argument);
    return arguments;
}

} // namespace

std::string without_bodies(std::string_view preprocessed, Language language) {
    const Tokens tokens = tokenize(preprocessed, language);
    std::string text;
    std::size_t copied = 0;
    // A body follows a list of parameters. Attributes may stand between, and `= (int2){1, 2}` is no body.
    bool follows_parameters = false;
    bool in_initialiser = false;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        const Token& token = tokens[i];
        if (token.is("__attribute__") || token.is("__attribute")) {
            i = end_of_call(tokens, i);
            continue;
        }
        if (token.is("{")) {
            i = closing_brace(tokens, i);
            if (follows_parameters && !in_initialiser) {
                text += preprocessed.substr(copied, token.end - copied);
                copied = std::max(token.end, tokens[i].begin);
                text += emptied(preprocessed.substr(token.end, copied - token.end));
            }
        }
        follows_parameters = token.is(")");
        in_initialiser = token.is("=") || (in_initialiser && !token.is(";"));
    }
    return text.append(preprocessed.substr(copied));
}

const std::vector<DeclaredKernel>& DeclarationReader::read(const Compilation& unit,
                                                           const std::string& prelude) {
    const Strings arguments = front_end_arguments(unit.options);
    const auto run_clang = [&](const Strings& action, const Strings& input) {
        return workspace_.attempt(clang_tool, joined(joined(arguments, action), input));
    };
    const auto rejection = [&](const Outcome& outcome) {
        return Error(CL_BUILD_PROGRAM_FAILURE, "clang rejected it", map_log(outcome.output, unit.text));
    };
    const Strings whole_text{"-include", "prelude.h", "input.cl"};
    workspace_.write("prelude.h", prelude + "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n");
    workspace_.write("input.cl", unit.text);
    if (const Outcome outcome = run_clang({"-E", "-o", "input.i"}, whole_text); !outcome.succeeded())
        throw rejection(outcome);

    const std::string declarations = without_bodies(workspace_.read("input.i"), unit.options.language());
    const Digest key = meaning_of(declarations, arguments);
    if (const auto found = known_.find(key); found != known_.end())
        return found->second;

    // If the declarations alone fail, the whole text may not, as with a constexpr function.
    const Strings describe{"-g", "-O0", "-cl-kernel-arg-info", "-S", "-emit-llvm", "-o", "input.ll"};
    workspace_.write("declarations.cl", declarations);
    if (const Outcome outcome = run_clang(describe, {"-cl-no-stdinc", "declarations.cl"});
        !outcome.succeeded() && !run_clang(describe, whole_text).succeeded())
        throw rejection(outcome);
    return known_[key] = kernels_in(ir::Module(workspace_.read("input.ll")));
}

} // namespace clembed::generator
