#include <fmt/format.h>

#include <algorithm>

#include "model/session/view.hpp"
#include "sim/explore/simulate.hpp"
#include "sim/questions/engine.hpp"
#include "sim/questions/explain.hpp"

namespace sandcheck::sim {
namespace {

using model::Rule;

struct Explained {
  Ruling ruling;
  std::optional<Rule> rule;  ///< none for a caller that the policy does not bind
  std::string subject;
  bool prompts = false;
  bool is_off = false;  ///< the sandbox
};

Explained attempt(const Overrides& overrides, const Operation& operation, Launch launch = Launch::plain) {
  model::Simulator simulator = simulator_before({.header = overrides.header, .preload = overrides.preload});
  // A detached shell can only have been started before the sandbox was on.
  const bool is_detached = operation.caller == Caller::detached;
  simulator.step(steps::start("A", is_detached ? Launch::no_sandbox : launch));
  if (is_detached) {
    for (const Verb verb : {Verb::detach, Verb::session_on}) simulator.step(steps::in("A", verb));
  }
  const bool is_off = simulator.step(steps::in("A", Verb::status)).answer.outcome == Outcome::unsandboxed;
  const model::Reply reply = simulator.step(steps::operate("A", operation));
  Explained result{
      {design_phrase(overrides.header), operation, reply.answer.outcome, because(reply), mark_of(reply)}};
  if (reply.verdict) {
    result.rule = reply.verdict->rule;
    result.subject = reply.verdict->subject;
  }
  if (const auto [shared, session] = model::view_of(simulator, "A");
      reply.answer.outcome == Outcome::unavailable || reply.answer.outcome == Outcome::blocked) {
    const std::string& obstacle = simulator.model().policy_of(shared, session).obstacle;
    result.ruling.because = to_text(model::Verdict{Outcome::unavailable, Rule::no_sandbox_starts, obstacle});
  }
  result.is_off = is_off;
  if (is_off) result.ruling.because = "a new session is not sandboxed, so no rule applies";
  result.prompts = simulator.step(steps::in("A", Verb::prompt)).answer.outcome == Outcome::open;
  return result;
}

bool has_part_in(const Settings& file, List list, const Explained& attempt) {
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

void trace_to_file(Explained& attempt, const Configuration& configuration, Rule rule) {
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

void note_if_other(Ruling& ruling, std::string_view circumstance, const Overrides& overrides,
                   Launch launch = Launch::plain) {
  const Ruling other = attempt(overrides, ruling.operation, launch).ruling;
  if (other.outcome == ruling.outcome) return;
  ruling.notes.push_back(fmt::format("{} it is {}: {}.", circumstance, word(other.outcome), other.because));
}

}  // namespace

Ruling explain(const Configuration& configuration, const Operation& operation) {
  const Overrides& overrides = configuration.overrides;
  Explained first = attempt(overrides, operation);
  Ruling& ruling = first.ruling;
  if (first.is_off) {
    trace_to_switch(ruling, configuration, Switch::sandbox);
  } else if (first.rule) {
    trace_to_file(first, configuration, *first.rule);
  } else if (ruling.outcome == Outcome::allow && facts_of(operation.caller).confined_by) {
    trace_exemption(ruling, configuration);
  }
  ruling.notes = caveats_of(configuration);
  if (first.prompts)
    ruling.notes.emplace_back("Bypass is allowed: the user is asked, and may run it outside the sandbox.");
  if (first.is_off) note_if_other(ruling, "In a sandboxed session", overrides, Launch::sandbox);
  note_if_other(ruling, "Without the managed settings",
                {overrides.header, {overrides.preload.project, nullptr}});
  if (overrides.header.profile == observed_profile) {
    note_if_other(ruling, fmt::format("As documented (--profile {})", documented_profile),
                  {under_profile(overrides.header, std::string(documented_profile)), overrides.preload});
  }
  if (!overrides.header.platform && windows_path_in(overrides.preload)) {
    note_if_other(ruling, "On Windows",
                  {overridden(overrides.header, {.platform = Platform::windows}), overrides.preload});
  }
  return std::move(ruling);
}

}  // namespace sandcheck::sim
