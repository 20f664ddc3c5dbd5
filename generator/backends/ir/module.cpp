#include "backends/ir/module.hpp"

#include <algorithm>
#include <utility>

namespace clembed::generator::ir {
namespace {

constexpr std::string_view instruction_flags =
    "nsw nuw nusw exact disjoint nneg samesign inbounds volatile atomic "
    "fast nnan ninf nsz arcp contract afn reassoc";

// Takes `%name = ` off a statement, and gives the name.
std::string take_defined_name(std::string_view& statement) {
    const std::size_t name_end = statement[1] == '"' ? statement.find('"', 2) : 0;
    const std::size_t equals = statement.find(" = ", name_end);
    if (equals == statement.npos)
        refuse({"clembed cannot read this line of LLVM IR: ", statement.substr(0, 200)});
    const std::string name(statement.substr(0, equals));
    statement.remove_prefix(equals + 3);
    return name;
}

Instruction read_instruction(std::string_view text) {
    Instruction instruction;
    if (starts_with(text, "%"))
        instruction.result = take_defined_name(text);
    if (starts_with(text, "tail "))
        take_until(text, ' ');
    instruction.opcode = ends_with(text, ":") ? std::exchange(text, {}) : take_until(text, ' ');
    while (!text.empty() && has_word(instruction_flags, text.substr(0, text.find(' '))))
        instruction.flags.emplace_back(take_until(text, ' '));
    for (std::string& item : items_in(text))
        (starts_with(item, "!") ? instruction.metadata : instruction.items).push_back(std::move(item));
    return instruction;
}

std::vector<Instruction> read_instructions(std::string_view text) {
    std::vector<Instruction> instructions;
    for (const std::string_view statement : statements_in(text))
        instructions.push_back(read_instruction(statement));
    return instructions;
}

Function read_function(std::string_view header, Values values) {
    take_until(header, ' ');
    if (values == Values::given)
        header.remove_suffix(1); // The brace.
    return {read_signature(header, values).value(), {}};
}

Variable read_variable(std::string_view text) {
    Variable variable;
    variable.name = take_defined_name(text).substr(1);
    while (!text.empty() &&
           (variable.qualifiers.empty() || !has_word("constant global alias", variable.qualifiers.back())))
        variable.qualifiers.emplace_back(take_until(text, ' '));
    Strings items = items_in(text);
    Operand content = read_operand(items.at(0));
    variable.type = std::move(content.type);
    variable.value = join(joined(content.attributes, {content.value}), " ");
    variable.properties.assign(items.begin() + 1, items.end());
    return variable;
}

} // namespace

std::string Instruction::text() const {
    std::string text = result.empty() ? opcode : cat({result, " = ", opcode});
    for (const std::string& flag : flags)
        text.append(" ").append(flag);
    const char* separator = items.empty() ? ", " : " ";
    for (const Strings* list : {&items, &metadata})
        for (const std::string& item : *list)
            text.append(std::exchange(separator, ", ")).append(item);
    return text;
}

std::optional<Signature> Instruction::call() const {
    return opcode == "call" ? read_signature(items.at(0), Values::given) : std::nullopt;
}

std::string Instruction::text_as(const Signature& other_call) const {
    return Instruction{result, opcode, flags, {other_call.text()}, metadata}.text();
}

Conversion read_conversion(const Instruction& instruction) {
    const std::string& operands = instruction.items.at(0);
    const std::size_t to = operands.rfind(" to ");
    return {read_operand(operands.substr(0, to)), operands.substr(to + 4)};
}

bool Function::is_kernel() const {
    return contains(qualifiers, "spir_kernel") || contains(qualifiers, "amdgpu_kernel") ||
           contains(qualifiers, "ptx_kernel");
}

// LLVM wants `unnamed_addr` and `addrspace` before any attribute, so the new one goes after them.
void Function::add_attribute(std::string_view attribute) {
    attributes.emplace(std::find_if_not(attributes.begin(), attributes.end(),
                                        [](const std::string& word) {
                                            return ends_with(word, "unnamed_addr") ||
                                                   starts_with(word, "addrspace(");
                                        }),
                       attribute);
}

void Function::prepend(std::string_view instructions) {
    const std::vector<Instruction> first = read_instructions(instructions);
    body.insert(body.begin() + (ends_with(body.front().opcode, ":") ? 1 : 0), first.begin(), first.end());
}

void Function::replace_uses(std::string_view old_value, std::string_view new_value) {
    const NewNames new_name{{std::string(old_value.substr(1)), std::string(new_value.substr(1))}};
    for (Instruction& instruction : body)
        for (std::string& item : instruction.items)
            item = renamed(item, '%', new_name);
}

void Function::rewrite(std::string_view tag, Rewrite change) {
    std::vector<Instruction> changed;
    changed.reserve(body.size());
    for (Instruction& instruction : body) {
        if (const auto text = change(instruction, cat({"%", tag, ".", decimal(changed.size())})))
            for (Instruction& replacement : read_instructions(*text))
                changed.push_back(std::move(replacement));
        else
            changed.push_back(std::move(instruction));
    }
    body = std::move(changed);
}

std::string Variable::text() const {
    const std::string content = join(joined(qualifiers, {type, value}), " ");
    return cat({"@", name, " = ", join(joined({std::string(trim(content))}, properties), ", ")});
}

void Module::add(std::string_view text) {
    bool in_body = false;
    for (std::string_view statement : statements_in(text)) {
        if (in_body) {
            in_body = statement != "}";
            if (in_body)
                functions.back().body.push_back(read_instruction(statement));
        } else if (starts_with(statement, "define ")) {
            functions.push_back(read_function(statement, Values::given));
            in_body = true;
        } else if (starts_with(statement, "declare ")) {
            if (Function declared = read_function(statement, Values::absent); !find_function(declared.name))
                functions.push_back(std::move(declared));
        } else if (starts_with(statement, "@")) {
            variables.push_back(read_variable(statement));
        } else if (starts_with(statement, "%")) {
            std::string& type = types[take_defined_name(statement)];
            take_until(statement, ' ');
            type = statement;
        } else if (starts_with(statement, "attributes ")) {
            take_until(statement, ' ');
            Strings& group = attribute_groups[take_defined_name(statement)];
            group = terms_in(bracketed(statement));
        } else if (starts_with(statement, "!")) {
            std::string& node = metadata[take_defined_name(statement)];
            node = statement;
        } else {
            preamble.emplace_back(statement);
        }
    }
}

std::string Module::text() const {
    std::string text;
    for (const std::string& statement : preamble)
        text += statement + "\n";
    for (const auto& [name, type] : types)
        text += cat({name, " = type ", type, "\n"});
    for (const Variable& variable : variables)
        text += variable.text() + "\n";
    for (const Function& function : functions) {
        if (!function.is_defined()) {
            text += cat({"declare ", function.text(), "\n"});
            continue;
        }
        text += cat({"define ", function.text(), " {\n"});
        for (const Instruction& instruction : function.body)
            text.append("  ").append(instruction.text()).append("\n");
        text += "}\n";
    }
    for (const auto& [name, group] : attribute_groups)
        if (!group.empty())
            text += cat({"attributes ", name, " = { ", join(group, " "), " }\n"});
    for (const auto& [name, node] : metadata)
        text += cat({name, " = ", node, "\n"});
    return text;
}

const Function* Module::find_function(std::string_view name) const {
    const auto found = std::find_if(functions.begin(), functions.end(),
                                    [&](const Function& function) { return function.name == name; });
    return found == functions.end() ? nullptr : &*found;
}

Strings Module::declared_functions() const {
    Strings names;
    for (const Function& function : functions)
        if (!function.is_defined())
            names.push_back(function.name);
    return names;
}

Strings Module::without_groups(const Strings& attributes) const {
    Strings all;
    for (const std::string& attribute : attributes) {
        const auto group = attribute_groups.find(attribute);
        all = joined(std::move(all), group == attribute_groups.end() ? Strings{attribute} : group->second);
    }
    return all;
}

Strings Module::attached(const Function& function, std::string_view kind) const {
    const auto term = std::find(function.attributes.begin(), function.attributes.end(), kind);
    return term == function.attributes.end() ? Strings() : items_in(bracketed(metadata.at(term[1])));
}

void Module::remove_attribute(std::string_view attribute) {
    for (auto& [number, group] : attribute_groups)
        remove_words(group, attribute);
    for (Function& function : functions)
        remove_words(function.attributes, attribute);
}

void Module::rewrite(std::string_view tag, Rewrite change) {
    for (Function& function : functions)
        function.rewrite(tag, change);
}

void Module::rename(const NewNames& new_names) {
    if (!new_names.empty())
        *this = Module(renamed(text(), '@', new_names));
}

void remove_words(Strings& list, std::string_view words) {
    list.erase(std::remove_if(list.begin(), list.end(),
                              [&](const std::string& word) { return has_word(words, word); }),
               list.end());
}

} // namespace clembed::generator::ir
