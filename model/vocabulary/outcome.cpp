#include "model/vocabulary/outcome.hpp"

namespace sandcheck {

std::string to_text(const Answer& answer) {
  return answer.outcome == Outcome::number ? std::to_string(answer.number)
                                           : std::string(word(answer.outcome));
}

std::optional<Answer> answer_from(std::string_view text) {
  if (const auto outcome = from_word<Outcome>(text); outcome && *outcome != Outcome::number) {
    return Answer{*outcome};
  }
  const auto number = number_from<std::uint32_t>(text);
  return number ? std::optional(Answer{Outcome::number, *number}) : std::nullopt;
}

}  // namespace sandcheck
