#include <fmt/format.h>

#include <algorithm>

#include "model/session/view.hpp"
#include "sim/explore/simulate.hpp"
#include "sim/questions/explain.hpp"
#include "sim/questions/scope.hpp"

namespace sandcheck::sim {
namespace {

using model::Rule;

struct Attempt {
  Ruling ruling;
  std::optional<Rule> rule;  ///< none for a caller that the policy does not bind
  std::string subject;
  bool prompts = false;
};

Attempt attempt(const Overrides& overrides, const Operation& operation) {
  model::Simulator simulator = simulator_before({.header = overrides.header, .preload = overrides.preload});
  // A detached shell can only have been started before the sandbox was on.
  const bool is_detached = operation.caller == Caller::detached;
  simulator.step(steps::start("A", is_detached ? Launch::no_sandbox : Launch::sandbox));
  if (is_detached) {
    for (const Verb verb : {Verb::detach, Verb::session_on}) simulator.step(steps::in("A", verb));
  }
  const model::Reply reply = simulator.step(steps::operate("A", operation));
  Attempt result{
      {design_phrase(overrides.header), operation, reply.answer.outcome, because(reply), mark_of(reply)}};
  if (reply.verdict) {
    result.rule = reply.verdict->rule;
    result.subject = reply.verdict->subject;
  }
  if (const auto [shared, session] = model::view_of(simulator, "A");
      reply.answer.outcome == Outcome::unavailable) {
    const std::string& obstacle = simulator.model().policy_of(shared, session).obstacle;
    result.ruling.because = to_text(model::Verdict{Outcome::unavailable, Rule::no_sandbox_starts, obstacle});
  }
  result.prompts = simulator.step(steps::in("A", Verb::prompt)).answer.outcome == Outcome::open;
  return result;
}

bool has_part_in(const Settings& file, List list, const Attempt& attempt) {
  const auto entries = file.entries(list);
  if (attempt.rule == Rule::host_not_allowed) {
    const model::Host host(attempt.subject);
    return !entries.empty() && std::ranges::none_of(entries, [&](const std::string& entry) {
      return matches(model::Host(entry), list, host);
    });
  }
  const bool names_an_entry = holds_paths(list) || attempt.rule == Rule::host_blocked;
  return names_an_entry ? file.contains(list, attempt.subject) : !entries.empty();
}

void trace_to_switch(Ruling& ruling, const Configuration& configuration, Switch key) {
  const PolicyRow row = switch_row(configuration, key);
  ruling.file = row.file;
  ruling.key = row.key;
}

void trace_to_file(Attempt& attempt, const Configuration& configuration, Rule rule) {
  Ruling& ruling = attempt.ruling;
  if (const auto key = facts_of(rule).setting) {
    trace_to_switch(ruling, configuration, *key);
    return;
  }
  for (const std::optional<List> holder : facts_of(rule).lists) {
    if (!holder) break;
    const List list = *holder;
    for (const Side side : every<Side>) {
      if (side == Side::managed && (list == List::readwrite || list == List::readonly)) continue;
      const std::string files = configuration.files_where(
          side, [&](const Settings& file) { return has_part_in(file, list, attempt); });
      ruling.file += (ruling.file.empty() || files.empty() ? "" : ", ") + files;
    }
    if (ruling.file.empty()) continue;
    ruling.key = key_of(list);
    return;
  }
}

void trace_exemption(Ruling& ruling, const Configuration& configuration) {
  const Caller caller = ruling.operation.caller;
  if (caller == Caller::remote_mcp && ruling.operation.action != Action::connect) {
    ruling.because = "a remote MCP server runs elsewhere, outside the sandbox";
    return;
  }
  const Switch key = facts_of(caller).confined_by.value();
  ruling.because = fmt::format("`{}` is off, so these servers run outside the sandbox", word(key));
  trace_to_switch(ruling, configuration, key);
}

void note_if_other(Ruling& ruling, std::string_view circumstance, const Overrides& overrides) {
  const Ruling other = attempt(overrides, ruling.operation).ruling;
  if (other.outcome == ruling.outcome) return;
  ruling.notes.push_back(fmt::format("{} it is {}: {}.", circumstance, word(other.outcome), other.because));
}

}  // namespace

Ruling explain(const Configuration& configuration, const Operation& operation) {
  const Overrides& overrides = configuration.overrides;
  Attempt first = attempt(overrides, operation);
  Ruling& ruling = first.ruling;
  if (first.rule) {
    trace_to_file(first, configuration, *first.rule);
  } else if (ruling.outcome == Outcome::allow && facts_of(operation.caller).confined_by) {
    trace_exemption(ruling, configuration);
  }
  ruling.notes = caveats_of(configuration);
  if (first.prompts)
    ruling.notes.emplace_back("Bypass is allowed: the user is asked, and may run it outside the sandbox.");
  note_if_other(ruling, "Without the managed settings",
                {overrides.header, {overrides.preload.project, nullptr}});
  const std::size_t notes_so_far = ruling.notes.size();
  if (const auto observed = as_observed(overrides.header)) {
    note_if_other(
        ruling,
        fmt::format("As observed on Copilot CLI ({})", to_text(profile_of(*observed).seen_otherwise.front())),
        {*observed, overrides.preload});
  }
  if (!overrides.header.profile && ruling.notes.size() == notes_so_far) {
    note_if_other(ruling, "On Copilot CLI (--profile cli)",
                  {overridden(overrides.header, {"cli"}), overrides.preload});
  }
  if (!overrides.header.platform && windows_path_in(overrides.preload)) {
    note_if_other(ruling, "On Windows",
                  {overridden(overrides.header, {.platform = Platform::windows}), overrides.preload});
  }
  return std::move(ruling);
}

}  // namespace sandcheck::sim
