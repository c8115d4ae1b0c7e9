#include <fmt/format.h>

#include "sim/explore/simulate.hpp"
#include "sim/explore/walk.hpp"
#include "sim/questions/auditor.hpp"

namespace sandcheck::sim {
namespace {

/// A state in which a caller is allowed what the policy forbids.
struct Plight {
  Weakness weakness = Weakness::sandbox_off;
  std::optional<Outcome> status;
  std::vector<Step> setup;
  bool right_after_start = false;
  Caller caller = Caller::shell;
};

std::optional<Scenario> shortest_way_to(const Plight& plight, const Engine& engine, const Header& design) {
  auto [group, forbidden] = engine.forbidden(design);
  Scenario scenario = engine.setup_of(design, engine.narrowed(0, {&group, 1}, Places(design)), plight.setup);
  std::vector alphabet{steps::start({}), steps::operate({}, forbidden)};
  forbidden.caller = plight.caller;
  if (plight.right_after_start) alphabet.pop_back();
  for (const Verb verb : plight.right_after_start ? std::span<const Verb>() : model::own_verbs())
    alphabet.push_back(steps::in({}, verb));
  const model::Simulator simulator = simulator_after(scenario);
  Stepper stepper(simulator.model(), alphabet);
  const std::array showing{steps::in("A", Verb::status), steps::operate("A", forbidden)};
  Stepper looker(simulator.model(), {showing.begin(), showing.end()});
  bool is_found = false;
  walk_session(stepper, view_of(simulator, "A"), [&](const Edge& edge) {
    const View then = view_after(edge.then);
    const Outcome status = looker.take(then, 0).outcome;
    const model::Reaction tried = looker.take(then, 1);
    is_found = plight.status.value_or(status) == status && tried.outcome == Outcome::allow && !tried.verdict;
    if (!is_found) return true;
    scenario.append(edge.lead_up("A"));
    scenario.lines.push_back({stepper.step(edge.letter, "A")});
    scenario.append(showing);
    return false;
  });
  return is_found ? std::optional(scenario) : std::nullopt;
}

/// Neither the platform nor the place has any say in whether a session is sandboxed.
void report_escape(Auditor& auditor, const Plight& plight, const std::string& message,
                   const std::string& fix) {
  for (const std::string& profile : auditor.engine().scope().profiles) {
    auto scenario =
        shortest_way_to(plight, auditor.engine(), under_profile(auditor.usual_place().header, profile));
    if (!scenario) continue;
    auditor.report(plight.weakness, message, fix, std::move(*scenario));
    return;
  }
}

void audit_fail_open(Auditor& auditor, std::vector<Step> setup) {
  const bool is_required = auditor.managed().get(Switch::sandbox) == true;
  if (is_required) setup = {steps::source(auditor.files().overrides.preload.source.value_or(Source::server))};
  setup.push_back(steps::host(HostState::broken));
  report_escape(auditor, {Weakness::fails_open, std::nullopt, setup, true},
                fmt::format("On a host that cannot sandbox, commands run unconfined{}",
                            is_required ? " if the managed settings come from the server" : ""),
                fmt::format("set `{}` and `{}` to true in managed settings", key_of(Switch::sandbox),
                            key_of(Switch::fail_closed)));
}

void audit_servers(Auditor& auditor, std::vector<Step> setup, Caller caller, std::string_view name) {
  const Switch key = facts_of(caller).confined_by.value();
  const bool any_user = auditor.engine().scope().any_user;
  if (any_user) setup.push_back(steps::set(Side::project, key, false));
  report_escape(auditor, {Weakness::unsandboxed_servers, Outcome::sandboxed, setup, true, caller},
                any_user ? fmt::format("A user can run {} servers outside the sandbox", name)
                         : fmt::format("{} servers run outside the sandbox", name),
                auditor.setting_to(key, true));
}

}  // namespace

void audit_escapes(Auditor& auditor) {
  std::vector<Step> default_on;
  if (!auditor.user().is_on(Switch::sandbox)) {
    default_on = {steps::set(Side::project, Switch::sandbox, true)};
    report_escape(auditor, {Weakness::sandbox_off, Outcome::unsandboxed, {}, true},
                  "New sessions are not sandboxed, so no rule applies to them",
                  auditor.setting_to(Switch::sandbox, true));
  }
  report_escape(auditor, {Weakness::not_required, Outcome::unsandboxed, default_on},
                "Nothing requires the sandbox, so a user can turn it off",
                fmt::format("set `{}` to true in managed settings", key_of(Switch::sandbox)));
  report_escape(auditor, {Weakness::bypass_allowed, Outcome::opted_out},
                "One approved prompt runs a denied command, or turns the sandbox off for the session",
                auditor.setting_to(Switch::bypass, false));
  audit_fail_open(auditor, default_on);
  audit_servers(auditor, default_on, Caller::mcp, "MCP");
  audit_servers(auditor, default_on, Caller::lsp, "LSP");
}

}  // namespace sandcheck::sim
