#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "model/vocabulary/words.hpp"

namespace sandcheck {

/// What a step answers, the observations' values included. `number` is the answer of `history`.
SANDCHECK_WORDS(Outcome, ok, refused, allow, deny, unavailable, blocked, unspecified, out_of_scope, sandboxed,
                unsandboxed, opted_out, absent, closed, open, none, on, off, number)

struct Answer {
  Outcome outcome = Outcome::ok;
  std::uint32_t number = 0;

  bool operator==(const Answer&) const = default;
};

inline std::string to_text(const Answer& answer) {
  return answer.outcome == Outcome::number ? std::to_string(answer.number)
                                           : std::string(word(answer.outcome));
}

inline std::optional<Answer> answer_from(std::string_view text) {
  if (const auto outcome = from_word<Outcome>(text); outcome && *outcome != Outcome::number) {
    return Answer{*outcome};
  }
  const auto number = number_from<std::uint32_t>(text);
  return number ? std::optional(Answer{Outcome::number, *number}) : std::nullopt;
}

/// How we know a rule: GitHub documents it, it was seen on Copilot CLI, or we assume it.
SANDCHECK_WORDS(Mark, documented, observed, assumed)

}  // namespace sandcheck
