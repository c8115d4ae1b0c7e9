#pragma once

#include <string>
#include <string_view>
#include <variant>

#include "scenarios/results/results.hpp"

namespace sandcheck::real {

/// The backend was tried. With a reason, it cannot be used, and every scenario gets the label.
struct Examined {
  Subject subject;
  Label label = Label::pass;
  std::string reason;
  std::string output;  ///< of the program at fault
};

struct Replayed {
  std::size_t index = 0;
  ScenarioResult result;
};

/// What the lab's process tells the one that started it.
using LabMessage = std::variant<Examined, Replayed>;

std::string encoded(const LabMessage& message);
LabMessage decoded(std::string_view bytes);

}  // namespace sandcheck::real
