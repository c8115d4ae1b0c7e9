#include "scenarios/results/check_result.hpp"

namespace sandcheck {

Exit exit_of(const CheckResult& result) {
  const auto any = [&](const auto& test) { return std::ranges::any_of(result.properties, test); };
  if (any([](const PropertyResult& property) { return property.standing == Standing::violated; }))
    return Exit::broken;
  const bool open = any([](const PropertyResult& property) {
    return property.standing == Standing::unknown ||
           (property.required && property.standing == Standing::not_exercised);
  });
  return open || !result.complete || result.properties.empty() ? Exit::no_verdict : Exit::held;
}

}  // namespace sandcheck
