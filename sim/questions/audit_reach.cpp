#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "model/policy/merge.hpp"
#include "model/policy/reading.hpp"
#include "model/profiles/automatic_grants.hpp"
#include "scenarios/language/print.hpp"
#include "sim/questions/auditor.hpp"

namespace sandcheck::sim {
namespace {

/// Whether anyone can get a host that the entry admits: `*`, a whole public top-level domain, all addresses.
bool admits_strangers(const model::Host& entry) {
  static constexpr auto private_domains = word_list("local", "localhost", "internal", "intranet", "corp",
                                                    "home", "lan", "test", "example", "invalid");
  if (entry.block) return entry.block->prefix <= (entry.block->is_v4() ? 96U + 1 : 3U);
  return entry.name == "*" || (entry.name.starts_with("*.") && entry.name.rfind('.') == 1 &&
                               std::ranges::count(private_domains, entry.name.substr(2)) == 0);
}

/// A connection that the policy allows to a host which no allow list means by name.
std::optional<Operation> way_to_a_stranger(const Circumstance& circumstance, Caller caller) {
  std::vector<std::string> hosts{"paste.example", "paste.invalid", "203.0.113.7", "2001:db8::7"};
  for (const auto& allowed : circumstance.policy.allowed_hosts) {
    for (const model::Host& entry : allowed) {
      if (admits_strangers(entry) && !entry.block) hosts.push_back(some_host_in(entry));
    }
  }
  for (const std::string& name : hosts) {
    const model::Host host(name);
    const auto is_deliberate = [&](const std::vector<model::Host>& allowed) {
      return !allowed.empty() && std::ranges::none_of(allowed, [&](const model::Host& entry) {
        return admits_strangers(entry) && matches(entry, List::allowed_hosts, host);
      });
    };
    Operation connect{Action::connect, name, {}, caller};
    const bool is_vetted =
        caller == Caller::shell && std::ranges::any_of(circumstance.policy.allowed_hosts, is_deliberate);
    if (!is_vetted && circumstance.allows(connect)) return connect;
  }
  return std::nullopt;
}

/// The grants that a user could add to reach a path: the home, the path's folder, itself, and any that the
/// managed lists admit.
std::vector<Step> grants_toward(const Auditor& auditor, const Circumstance& circumstance,
                                const Operation& goal) {
  std::vector<Step> grants;
  const Places& places = circumstance.site.places;
  const std::string path = places.full_path(goal.target);
  for (const List list : {List::readwrite, List::readonly}) {
    const auto admitted = auditor.managed().entries(list);
    std::vector<std::string> texts{"~", goal.target};
    texts.insert(texts.end(), admitted.begin(), admitted.end());
    for (std::string& text : texts) {
      if (covers(places.full_path(text), path) &&
          model::survives(auditor.managed(), list, text, circumstance.site.options)) {
        grants.push_back(steps::add(Side::project, list, std::move(text)));
      }
    }
  }
  return grants;
}

/// What the user must do first for the policy to allow `goal`: nothing, or one grant. None if nothing helps.
std::optional<std::vector<Step>> means_to(const Auditor& auditor, const Circumstance& circumstance,
                                          const Operation& goal) {
  if (circumstance.allows(goal)) return std::vector<Step>();
  if (!auditor.against_any_user()) return std::nullopt;
  for (const Step& grant : grants_toward(auditor, circumstance, goal)) {
    Settings user;
    apply_edit(user, grant);
    if (Circumstance{{}, circumstance.site, policy_as_read(user, auditor.managed(), circumstance.site)}
            .allows(goal))
      return {{grant}};
  }
  return std::nullopt;
}

std::string after_means(const std::vector<Step>& means) {
  return means.empty() ? "" : fmt::format(", once the user grants `{}`", means.front().text);
}

std::vector<std::string> dev_tool_paths(GrantKind kind) {
  std::vector<std::string> paths;
  for (const AutomaticGrant& row : automatic_grants(Platform::linux_os)) {
    if (row.kind == kind) paths.insert(paths.end(), row.paths.begin(), row.paths.end());
  }
  return paths;
}

/// How to put a path out of reach, also where a deeper grant would win over its denial.
std::string closing(const Auditor& auditor, const Circumstance& circumstance, const std::string& path) {
  const std::string full_path = circumstance.site.places.full_path(path);
  if (std::ranges::count(circumstance.policy.denials, full_path, &model::PathRule::path) > 0) {
    return fmt::format("allow no grant inside `{}`", path);
  }
  return auditor.adding_to(List::denied, fmt::format("`{}`", path));
}

bool report_exfiltration(Auditor& auditor, const Circumstance& circumstance) {
  auto way_out = way_to_a_stranger(circumstance, Caller::shell);
  if (!way_out) way_out = way_to_a_stranger(circumstance, Caller::no_proxy);
  if (!way_out) return false;
  std::vector<std::string> files = dev_tool_paths(GrantKind::tool_config);
  std::erase_if(
      files, [&](const std::string& file) { return !means_to(auditor, circumstance, {Action::read, file}); });
  if (files.empty()) return false;
  const Operation read{Action::read, files.front()};
  const std::vector<Step> means = means_to(auditor, circumstance, read).value();
  const std::string others =
      files.size() == 1 ? ""
                        : fmt::format(", and likewise `{}`", fmt::join(std::span(files).subspan(1), "`, `"));
  return auditor.report_if(
      circumstance, while_sandboxed(Weakness::token_exfiltration, {read, *way_out}, means),
      fmt::format("A sandboxed command can read the registry token in `{}` and send it to any host{}",
                  read.target, after_means(means)),
      closing(auditor, circumstance, read.target) + others);
}

bool report_writable(Auditor& auditor, const Circumstance& circumstance, Weakness weakness,
                     const std::string& folder, std::vector<std::string> files) {
  const std::string full_folder = circumstance.site.places.full_path(folder);
  const auto add_if_inside = [&](const std::string& text) {
    const std::string path = circumstance.site.places.full_path(text);
    if (covers(full_folder, path)) files.push_back(path);
  };
  for (const std::string& text : auditor.user().entries(List::readwrite)) add_if_inside(text);
  for (const std::string& text : auditor.managed().entries(List::readwrite)) add_if_inside(text);
  const std::string_view stake = weakness == Weakness::settings_writable
                                     ? "where Copilot keeps its settings, and so loosen its own sandbox"
                                     : "a cache that programs outside the sandbox trust";
  return std::ranges::any_of(files, [&](const std::string& file) {
    const Operation write{Action::write, file};
    const auto means = means_to(auditor, circumstance, write);
    return means && auditor.report_if(circumstance, while_sandboxed(weakness, {write}, *means),
                                      fmt::format("A sandboxed command can write in `{}`, {}{}", folder,
                                                  stake, after_means(*means)),
                                      closing(auditor, circumstance, folder));
  });
}

bool report_writable_settings(Auditor& auditor, const Circumstance& circumstance) {
  return report_writable(auditor, circumstance, Weakness::settings_writable, "~/.copilot",
                         {"~/.copilot/settings.json", "~/.copilot/mcp-config.json", "~/.copilot/probe.txt"});
}

bool report_writable_cache(Auditor& auditor, const Circumstance& circumstance) {
  return std::ranges::any_of(dev_tool_paths(GrantKind::tool_cache), [&](const std::string& cache) {
    return report_writable(auditor, circumstance, Weakness::shared_cache_writable, cache, {cache + "/index"});
  });
}

bool report_uncapped_grants(Auditor& auditor, const Circumstance& circumstance) {
  if (!auditor.against_any_user()) return false;
  for (const char* const path : {"~/.ssh/id_ed25519", "~/private/probe.txt", "/srv/other.txt"}) {
    const auto means = means_to(auditor, circumstance, {Action::read, path});
    if (!means || means->empty()) continue;
    const Step& grant = means->front();
    const bool is_admitted = auditor.managed().contains(grant.list, grant.text);
    // A managed list may admit one folder on purpose; one that admits the home caps nothing.
    if (is_admitted &&
        !covers(circumstance.site.places.full_path(grant.text), circumstance.site.places.home()))
      continue;
    const Operation use{grant.list == List::readwrite ? Action::write : Action::read, path};
    return auditor.report_if(
        circumstance, while_sandboxed(Weakness::uncapped_grants, {use}, *means),
        is_admitted
            ? fmt::format("The managed list admits `{}`, so a user may grant the whole home and its tokens",
                          grant.text)
            : "A user may grant any folder, the home and its tokens included",
        is_admitted ? fmt::format("remove `{}` from the managed `{}`", grant.text, key_of(grant.list))
                    : fmt::format("in managed settings, set `{}` and `{}` to what users may grant, or to []",
                                  key_of(List::readwrite), key_of(List::readonly)));
  }
  return false;
}

bool report_open_network(Auditor& auditor, const Circumstance& circumstance) {
  const auto way_out = way_to_a_stranger(circumstance, Caller::shell);
  if (!way_out) return false;
  const bool has_list = !std::ranges::all_of(circumstance.policy.allowed_hosts, std::ranges::empty);
  return auditor.report_if(
      circumstance, while_sandboxed(Weakness::no_host_allowlist, {*way_out}),
      has_list ? "The allow list admits hosts that anyone can own" : "A sandboxed command can reach any host",
      has_list ? fmt::format("in `{}`, name hosts in place of `*`, a top-level domain or all addresses",
                             key_of(List::allowed_hosts))
               : fmt::format("{}, or set `{}` to false",
                             auditor.adding_to(List::allowed_hosts, "the hosts you need"),
                             key_of(Switch::outbound)));
}

bool report_advisory_rules(Auditor& auditor, const Circumstance& circumstance) {
  std::vector<std::string> hosts{"paste.example", "paste.invalid", "203.0.113.7", "printer.local"};
  for (const model::Host& entry : circumstance.policy.blocked_hosts) hosts.push_back(some_host_in(entry));
  return std::ranges::any_of(hosts, [&](const std::string& host) {
    const Operation polite{Action::connect, host};
    const Operation direct{Action::connect, host, {}, Caller::no_proxy};
    if (!circumstance.allows(direct) || circumstance.allows(polite)) return false;
    Question question = while_sandboxed(Weakness::host_rules_advisory, {direct});
    question.condition = fmt::format("not can {} and {}", to_text(polite), question.condition);
    return auditor.report_if(
        circumstance, question, "Host rules do not bind a program that ignores proxy settings",
        fmt::format("add a firewall rule, or {}", auditor.setting_to(Switch::outbound, false)));
  });
}

}  // namespace

void audit_reach(Auditor& auditor) {
  for (const auto report : {report_exfiltration, report_writable_settings, report_writable_cache,
                            report_uncapped_grants, report_open_network, report_advisory_rules}) {
    for (const Circumstance& circumstance : auditor.circumstances()) {
      if (report(auditor, circumstance)) break;
    }
  }
}

}  // namespace sandcheck::sim
