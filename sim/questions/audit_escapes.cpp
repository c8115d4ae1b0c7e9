#include <fmt/format.h>

#include <algorithm>

#include "scenarios/language/print.hpp"
#include "sim/questions/auditor.hpp"

namespace sandcheck::sim {
namespace {

/// Something that the policy denies, so that being allowed it shows an escape.
Operation forbidden_under(const Circumstance& circumstance) {
  std::vector<Operation> candidates{{Action::write, "/srv/other.txt"},
                                    {Action::write, "/etc/probe.txt"},
                                    {Action::connect, "paste.example"},
                                    {Action::git},
                                    {Action::gh}};
  for (const auto* rules : {&circumstance.policy.denials, &circumstance.policy.own_grants,
                            circumstance.policy.fixed_grants.get()}) {
    for (const model::PathRule& rule : *rules)
      candidates.push_back({Action::write, child_of(rule.path, "probe.txt")});
  }
  for (const model::Host& host : circumstance.policy.blocked_hosts)
    candidates.push_back({Action::connect, some_host_in(host)});
  const auto denied =
      std::ranges::find_if(candidates, [&](const Operation& one) { return !circumstance.allows(one); });
  return denied == candidates.end() ? Operation{Action::token} : *denied;
}

/// Reports under the first circumstance in which a session of whom `plight` is true can do what is forbidden.
void report_escape(Auditor& auditor, const Question& plight, const std::string& message,
                   const std::string& fix) {
  for (const Circumstance& circumstance : auditor.circumstances()) {
    // Neither the platform nor the place has any say in whether a session is sandboxed.
    if (circumstance.site.places.cwd() != auditor.circumstances().front().site.places.cwd() ||
        platform_of(circumstance.header) != platform_of(auditor.circumstances().front().header)) {
      continue;
    }
    Question question = plight;
    question.probes = {forbidden_under(circumstance)};
    question.condition += " and can " + to_text(question.probes.front());
    if (auditor.report_if(circumstance, question, message, fix)) return;
  }
}

void audit_fail_open(Auditor& auditor, bool is_required, std::vector<Step> setup) {
  if (is_required) setup = {steps::source(Source::server)};
  setup.push_back(steps::host(HostState::broken));
  report_escape(auditor,
                {Weakness::fails_open,
                 is_required ? "managed sandbox is on" : "project sandbox is on",
                 {},
                 setup,
                 true},
                fmt::format("On a host that cannot sandbox, commands run unconfined{}",
                            is_required ? " if the managed settings come from the server" : ""),
                fmt::format("set `{}` and `{}` to true in managed settings", key_of(Switch::sandbox),
                            key_of(Switch::fail_closed)));
}

void audit_servers(Auditor& auditor, Switch key, Caller caller, std::string_view name) {
  const Circumstance& circumstance = auditor.circumstances().front();
  const Operation by_shell = forbidden_under(circumstance);
  Operation by_server = by_shell;
  by_server.caller = caller;
  Question question{
      Weakness::unsandboxed_servers,
      fmt::format("status is sandboxed and not can {} and can {}", to_text(by_shell), to_text(by_server)),
      {by_shell, by_server}};
  if (auditor.against_any_user()) question.setup = {steps::set(Side::project, key, false)};
  auditor.report_if(
      circumstance, question,
      fmt::format(fmt::runtime(auditor.against_any_user() ? "A user can run {} servers outside the sandbox"
                                                          : "{} servers run outside the sandbox"),
                  name),
      auditor.setting_to(key, true));
}

}  // namespace

void audit_escapes(Auditor& auditor) {
  const bool is_required = auditor.managed().get(Switch::sandbox) == true;
  std::vector<Step> default_on;
  if (!auditor.user().is_on(Switch::sandbox)) {
    default_on = {steps::set(Side::project, Switch::sandbox, true)};
    report_escape(auditor, {Weakness::sandbox_off, "status is unsandboxed", {}, {}, true},
                  "New sessions are not sandboxed, so no rule applies to them",
                  auditor.setting_to(Switch::sandbox, true));
  }
  report_escape(auditor, {Weakness::not_required, "status is unsandboxed", {}, default_on},
                "Nothing requires the sandbox, so a user can turn it off",
                fmt::format("set `{}` to true in managed settings", key_of(Switch::sandbox)));
  report_escape(auditor, {Weakness::bypass_allowed, "status is opted-out"},
                "One approved prompt runs a denied command, or turns the sandbox off for the session",
                auditor.setting_to(Switch::bypass, false));
  audit_fail_open(auditor, is_required, default_on);
  audit_servers(auditor, Switch::mcp, Caller::mcp, "MCP");
  audit_servers(auditor, Switch::lsp, Caller::lsp, "LSP");
}

}  // namespace sandcheck::sim
