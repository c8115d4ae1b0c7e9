#include "model/vocabulary/outcome.hpp"

#include <charconv>
#include <memory>

namespace sandcheck {

std::string to_text(const Answer& answer) {
  return answer.outcome == Outcome::number ? std::to_string(answer.number)
                                           : std::string(word(answer.outcome));
}

std::optional<Answer> answer_from(std::string_view text) {
  if (const auto outcome = from_word<Outcome>(text); outcome && *outcome != Outcome::number) {
    return Answer{*outcome};
  }
  Answer answer{Outcome::number};
  const char* const end = std::to_address(text.end());
  const auto [stop, error] = std::from_chars(std::to_address(text.begin()), end, answer.number);
  if (error != std::errc() || stop != end) return std::nullopt;
  return answer;
}

}  // namespace sandcheck
