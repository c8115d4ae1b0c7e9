#include "reports/text/witness.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "reports/text/text.hpp"

namespace sandcheck::reports {

std::string story_text(const Witness& witness, std::size_t indent) {
  constexpr std::size_t most_setup_shown = 8;
  const auto setup = static_cast<std::size_t>(std::ranges::count_if(witness.story, &StoryStep::is_setup));
  std::vector<TextRow> rows;
  if (setup > most_setup_shown) rows.push_back({"given", counted(setup, "set-up step")});
  std::size_t number = 0;
  for (const StoryStep& step : witness.story) {
    if (step.is_setup) {
      if (setup <= most_setup_shown) rows.push_back({"given", step.text});
      continue;
    }
    const bool goes_without_saying = step.outcome.empty() || step.outcome == word(Outcome::ok);
    rows.push_back({fmt::format("{}.", ++number),
                    goes_without_saying ? step.text : fmt::format("{} => {}", step.text, step.outcome),
                    fmt::to_string(fmt::join(step.changes, "; "))});
  }
  return text_table(rows, indent) + wrapped(witness.moral, indent);
}

std::string witness_text(const Witness& witness, std::size_t indent) {
  return fmt::format("{}\n{}{}", story_text(witness, indent),
                     indented("As a scenario for `sandcheck sim` or `replay`:", indent),
                     indented(witness.scenario, indent + 2));
}

}  // namespace sandcheck::reports
