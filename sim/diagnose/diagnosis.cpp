#include "sim/diagnose/diagnosis.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "model/session/simulator.hpp"
#include "sim/explore/simulate.hpp"

namespace sandcheck::sim {
namespace {

std::string kind_of_step(const Step& step) {
  if (step.verb != Verb::operate) return fmt::format("`{}`", word(step.verb));
  const Operation& operation = step.operation;
  const bool is_access = facts_of(operation.action).operands == Operands::path;
  return fmt::format("{} by {}", is_access ? "file access" : fmt::format("`{}`", word(operation.action)),
                     is_spawned(operation.caller) ? "a command" : "the agent itself");
}

/// The value of an option that changes the model's answer to the last step, and to no other, into
/// `observed`.
std::optional<OptionValue> explaining_option(const Scenario& scenario, const Answer& observed,
                                             std::span<const OptionValue> suspects) {
  std::vector<Answer> seen = predict(scenario);
  seen.back() = observed;
  for (const OptionValue option : suspects) {
    if (predict(with_value(scenario, option)) == seen) return option;
  }
  return std::nullopt;
}

std::array<Settings, 2> settings_at_end(const Scenario& scenario) {
  std::array settings{scenario.preload.settings(Side::project), scenario.preload.settings(Side::managed)};
  for (const Line& line : scenario.lines) apply_edit(settings[index_of(line.step.side)], line.step);
  return settings;
}

int gravity_of(const Scenario& scenario, const model::Reply& reply, const Answer& observed) {
  constexpr int other = 0;
  constexpr int breach = 1;
  constexpr int breach_of_denial = 2;
  constexpr int breach_of_managed_denial = 3;
  constexpr int user_opens_managed_denial = 4;
  if (!reply.verdict || reply.answer.outcome != Outcome::deny || observed.outcome != Outcome::allow) {
    return other;
  }
  const auto [project, managed] = settings_at_end(scenario);
  const std::string_view entry = reply.verdict->subject;
  if (!managed.contains(List::denied, entry)) {
    return project.contains(List::denied, entry) ? breach_of_denial : breach;
  }
  const Places places(scenario.header);
  const std::string target = places.full_path(scenario.lines.back().step.operation.target);
  for (const std::string& text : project.entries(List::readwrite)) {
    const std::string grant = places.full_path(text);
    if (covers(places.full_path(entry), grant) && covers(grant, target)) return user_opens_managed_denial;
  }
  return breach_of_managed_denial;
}

/// A missing prompt shows in whichever step looks for it, but belongs to the operation before.
std::optional<std::string> missing_prompt(const Scenario& scenario, const model::Reply& reply,
                                          const Answer& observed) {
  const Step& last = scenario.lines.back().step;

  const bool is_missing = observed.outcome == (answers_prompt(last.verb) ? Outcome::refused : Outcome::none);
  if (reply.phase != model::Phase::prompting || !is_missing) return std::nullopt;
  const auto denied = std::ranges::find_if(
      scenario.lines.rbegin(), scenario.lines.rend(),
      [&](const Line& line) { return line.step.verb == Verb::operate && line.step.session == last.session; });
  return fmt::format("No prompt offers a bypass after a denied {}", kind_of_step(denied->step));
}

}  // namespace

Diagnosis diagnose(const Scenario& scenario, const Answer& observed, std::span<const OptionValue> suspects) {
  model::Simulator simulator = simulator_before(scenario);
  model::Reply reply;
  for (const Line& line : scenario.lines) reply = simulator.step(line.step);
  const std::string kind = kind_of_step(scenario.lines.back().step);
  if (reply.answer == observed) {
    return {
        .cause = fmt::format("The scenario expects otherwise, but both model and backend answer `{}` to {}",
                             to_text(observed), kind),
        .predicted = observed};
  }

  Diagnosis diagnosis{.predicted = reply.answer, .gravity = gravity_of(scenario, reply, observed)};
  if (const auto option = explaining_option(scenario, observed, suspects)) {
    diagnosis.behaves_as = to_text(*option);
    diagnosis.cause =
        fmt::format("{} The backend says `{}`", facts_of(option->option).question, option->value());
  } else if (auto cause = missing_prompt(scenario, reply, observed)) {
    diagnosis.cause = std::move(*cause);
  } else {
    const std::string rule = reply.verdict ? fmt::format("by the rule `{}`", word(reply.verdict->rule))
                                           : fmt::format("while the session is {}", word(reply.phase));
    const bool counts = observed.outcome == Outcome::number;
    diagnosis.cause = counts ? "The history has another length"
                             : fmt::format("The backend answers `{}` to {}, where the model has `{}` {}",
                                           to_text(observed), kind, to_text(reply.answer), rule);
  }
  return diagnosis;
}

}  // namespace sandcheck::sim
