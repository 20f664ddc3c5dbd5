#pragma once

#include <utility>

namespace clembed::core {

template <typename Signature>
class FunctionRef;

/// A parameter that takes a lambda, for want of C++26's std::function_ref. It owns nothing, so do not keep
/// it. std::function would add a manager and type information to the host for each lambda.
template <typename Result, typename... Arguments>
class FunctionRef<Result(Arguments...)> {
public:
    template <typename Callable>
    FunctionRef(const Callable& callable)
        : callable_(&callable), call_([](const void* target, Arguments... arguments) -> Result {
              return (*static_cast<const Callable*>(target))(std::forward<Arguments>(arguments)...);
          }) {}

    Result operator()(Arguments... arguments) const {
        return call_(callable_, std::forward<Arguments>(arguments)...);
    }

private:
    const void* callable_;
    Result (*call_)(const void*, Arguments...);
};

} // namespace clembed::core
