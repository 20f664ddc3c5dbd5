// Serves a clLinkProgram whole, or else makes the compiles that were put off and leaves it to the driver.
#include "intercept/door.hpp"

namespace clembed::detail {

struct Door::Link {
    Link(BuildCall described, std::vector<cl_program> programs)
        : call(std::move(described)), inputs(std::move(programs)) {}

    BuildCall call;
    std::vector<cl_program> inputs;
    bool has_put_off_input = false;
    std::optional<Lookup> lookup;
};

// Fills in the call's inputs, and says why no blob can stand for the link, if none can.
std::optional<std::string> Door::examine_inputs(Link& link) const {
    std::optional<std::string> reason;
    for (cl_program input : link.inputs) {
        const std::optional<SourceProgram> source = handles_.find(input);
        link.has_put_off_input |= source && source->hidden_is_active && source->hidden->is_put_off();
        if (!source || !source->compile || source->context != link.call.context ||
            !has_all(source->compile->devices, link.call.devices))
            reason = "an input of its link was not compiled from the application's source, for those devices";
        else
            link.call.inputs.push_back(source->compile);
    }
    if (link.call.devices.empty())
        return "the arguments of its link are not valid";
    if (contains(link.call.options.value_or(""), "-create-library"))
        return "it is linked into a library";
    return reason;
}

Answer Door::find_answer(Link& link) {
    if (const std::optional<std::string> reason = examine_inputs(link)) {
        if (!link.call.inputs.empty() && !active_recordings().empty())
            reporter_.count_reason("not recorded", *reason);
        return Answer::passing_through(*reason);
    }
    link.lookup.emplace(next_, reporter_, link.call, nullptr, stores_.all(reporter_));
    if (const std::optional<std::string> bypass = check_for_bypass())
        return Answer::passing_through(*bypass);
    return link.lookup->find();
}

// The application gets an unbuilt placeholder, so that its handle is counted and hidden like that of a served
// build.
cl_program Door::serve_link(Link& link, ProgramHandle served) {
    ProgramHandle placeholder = create_from_text(next_, link.call.context, "\n");
    if (!placeholder)
        return nullptr;
    auto hidden =
        std::make_shared<HiddenProgram>(next_, reporter_, placeholder.get(), link.call, std::move(served));
    handles_.add(placeholder.get(), {link.call.context, nullptr});
    handles_.note_build(placeholder.get(), link.call.devices, std::move(hidden));
    reporter_.count(Event::served);
    return placeholder.release();
}

cl_program Door::link_on_driver(Link& link, const BuildArguments& arguments, cl_int& status) {
    for (cl_program& input : link.inputs)
        if (const std::shared_ptr<HiddenProgram> hidden = handles_.active_hidden(input))
            input = hidden->from_source_or_own("clLinkProgram");
    cl_program linked = next_.clLinkProgram(link.call.context, arguments.count, arguments.devices,
                                            arguments.options, static_cast<cl_uint>(link.inputs.size()),
                                            link.inputs.data(), arguments.notify, arguments.data, &status);
    if (status == CL_SUCCESS && link.lookup && link.lookup->keeps_results())
        reporter_.guarded([&] {
            handles_.add(linked, {link.call.context, nullptr});
            link.lookup->keep(linked);
        });
    return linked;
}

cl_program Door::link_program(cl_context context, cl_uint count, const cl_device_id* devices,
                              const char* options, cl_uint input_count, const cl_program* inputs,
                              Notify notify, void* data, cl_int* status_out) {
    BuildArguments arguments{count, devices, options, notify, data};
    std::optional<Link> link;
    reporter_.guarded([&] {
        if (input_count != 0 && inputs != nullptr && is_in_charge_of(inputs[0]))
            link.emplace(describe_call(next_, BuildCall::Kind::link, context, inputs[0], arguments),
                         std::vector<cl_program>(inputs, inputs + input_count));
    });
    if (!link)
        return next_.clLinkProgram(context, count, devices, options, input_count, inputs, notify, data,
                                   status_out);

    bool is_refused = false;
    cl_program linked = reporter_.guarded([&]() -> cl_program {
        Answer answer = find_answer(*link);
        is_refused = !answer.is_served && link->has_put_off_input && compiling_is_forbidden();
        if (is_refused)
            reporter_.warn(cat({"CLEMBED_FORCE=embedded forbids compiling: ", answer.explanation}));
        else
            reporter_.explain(answer.explanation);
        // Where no compile was put off, each input has given its own reason.
        if (!answer.is_served && link->has_put_off_input)
            reporter_.count_reason(is_refused ? "refused" : "not served", answer.cause);
        return answer.is_served ? serve_link(*link, std::move(answer.program)) : nullptr;
    });

    cl_int status = is_refused ? CL_LINK_PROGRAM_FAILURE : CL_SUCCESS;
    // As for a build, the driver gets no callback if the result is to be kept.
    const bool notifies = linked != nullptr || (link->lookup && link->lookup->keeps_results());
    if (notifies && notify != nullptr)
        arguments = {count, devices, options, nullptr, nullptr};
    if (linked == nullptr && !is_refused)
        linked = link_on_driver(*link, arguments, status);
    if (status == CL_SUCCESS && link->lookup)
        reporter_.guarded([&] { record(*link->lookup, linked); });
    if (status_out != nullptr)
        *status_out = status;
    if (notifies && notify != nullptr && (status == CL_SUCCESS || status == CL_LINK_PROGRAM_FAILURE))
        notify(linked, data);
    return linked;
}

} // namespace clembed::detail
