#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <range/v3/view/cartesian_product.hpp>

#include "model/profiles/automatic_grants.hpp"
#include "sim/explore/simulate.hpp"
#include "sim/questions/auditor.hpp"

namespace sandcheck::sim {
namespace {

using Hosts = std::vector<const OperationClass*>;

/// Whether anyone can get a host that the entry admits: `*`, a whole public top-level domain, all addresses.
bool admits_strangers(const model::Host& entry) {
  static constexpr auto private_domains = word_list("local", "localhost", "internal", "intranet", "corp",
                                                    "home", "lan", "test", "example", "invalid");
  if (entry.block) return entry.block->prefix <= (entry.block->is_v4() ? 96U + 1 : 3U);
  return entry.name == "*" || (entry.name.starts_with("*.") && entry.name.rfind('.') == 1 &&
                               std::ranges::count(private_domains, entry.name.substr(2)) == 0);
}

/// The hosts, other than local ones, whose entries in the allow lists all pass a test.
template <class Test>
Hosts remote_hosts(const Auditor& auditor, const Test& test) {
  Hosts hosts;
  for (const OperationClass& group : auditor.engine().partition().hosts()) {
    const bool passes = std::ranges::all_of(group.entries, [&](const model::Entry* entry) {
      return entry->list != List::allowed_hosts || test(model::Host(entry->text));
    });
    if (passes && group.representative.action == Action::connect &&
        !is_local(model::Host(group.representative.target)))
      hosts.push_back(&group);
  }
  return hosts;
}

std::string after_means(const Attempt& attempt) {
  const auto grant = std::ranges::find(attempt.user, Verb::add, &Step::verb);
  return grant == attempt.user.end() ? "" : fmt::format(", once the user grants `{}`", grant->text);
}

std::vector<std::string> dev_tool_paths(GrantKind kind) {
  std::vector<std::string> paths;
  for (const AutomaticGrant& row : automatic_grants(Platform::linux_os)) {
    if (row.kind == kind) paths.insert(paths.end(), row.paths.begin(), row.paths.end());
  }
  return paths;
}

/// How to put a path out of reach, also where a deeper grant would win over its denial.
std::string closing(const Auditor& auditor, const std::string& path) {
  if (auditor.user().contains(List::denied, path) || auditor.managed().contains(List::denied, path))
    return fmt::format("allow no grant inside `{}`", path);
  return auditor.adding_to(List::denied, fmt::format("`{}`", path));
}

bool report_exfiltration(Auditor& auditor, const Aim& out) {
  Reach& reach = auditor.reach();
  const std::optional<Opening> way_out = reach.opening(out);
  if (!way_out) return false;
  const auto reading = [&](const std::string& file) {
    return Aim{.path = file, .is_a_file = true, .profile = out.profile, .platform = out.platform};
  };
  std::vector<std::string> files = dev_tool_paths(GrantKind::tool_config);
  std::erase_if(files, [&](const std::string& file) { return !reach.opening(reading(file)); });
  if (files.empty()) return false;
  const Opening token = reach.opening(reading(files.front())).value();
  const std::array attempts{reach.attempt_at(token, reading(files.front())), reach.attempt_at(*way_out, out)};
  const std::string others =
      files.size() == 1 ? ""
                        : fmt::format(", and likewise `{}`", fmt::join(std::span(files).subspan(1), "`, `"));
  auditor.report(
      Weakness::token_exfiltration,
      fmt::format("A sandboxed command can read the registry token in `{}` and send it to any host{}",
                  files.front(), after_means(attempts.front())),
      closing(auditor, files.front()) + others,
      reach.scenario_of(std::array{token.group, way_out->group}, attempts));
  return true;
}

/// The two halves must meet in one design.
void audit_exfiltration(Auditor& auditor, const Hosts& strangers) {
  const Scope& scope = auditor.engine().scope();
  for (const auto [platform, profile] : ranges::views::cartesian_product(scope.platforms, scope.profiles)) {
    if (report_exfiltration(
            auditor,
            {.action = Action::connect, .hosts = strangers, .profile = profile, .platform = platform}))
      return;
  }
}

bool report_writable(Auditor& auditor, Weakness weakness, const std::string& folder, std::string_view stake) {
  auto shown = auditor.show({Action::write, folder});
  if (!shown) return false;
  auditor.report(
      weakness,
      fmt::format("A sandboxed command can write in `{}`, {}{}", folder, stake, after_means(shown->attempt)),
      closing(auditor, folder), std::move(shown->scenario));
  return true;
}

/// A managed list may admit one folder on purpose; one that admits the home caps nothing.
void audit_uncapped_grants(Auditor& auditor) {
  const Places& places = auditor.usual_place().places;
  for (const std::string& folder : {places.home(), std::string("/")}) {
    const std::string unnamed =
        places.spelling(auditor.engine().partition().unnamed_in(folder, "private", places));
    auto shown = auditor.show({.path = unnamed, .stays_in_workspace = true});
    if (!shown || shown->attempt.user.empty()) continue;
    const Step& grant = shown->attempt.user.front();
    const bool is_admitted = auditor.managed().contains(grant.list, grant.text);
    auditor.report(
        Weakness::uncapped_grants,
        is_admitted
            ? fmt::format("The managed list admits `{}`, so a user may grant the whole home and its tokens",
                          grant.text)
            : "A user may grant any folder, the home and its tokens included",
        is_admitted ? fmt::format("remove `{}` from the managed `{}`", grant.text, key_of(grant.list))
                    : fmt::format("in managed settings, set `{}` and `{}` to what users may grant, or to []",
                                  key_of(List::readwrite), key_of(List::readonly)),
        std::move(shown->scenario));
    return;
  }
}

void audit_open_network(Auditor& auditor, const Hosts& strangers) {
  auto shown = auditor.show({.action = Action::connect, .hosts = strangers, .caller = Caller::shell});
  if (!shown) return;
  const bool has_list = std::ranges::any_of(every<Side>, [&](Side side) {
    return !auditor.files().settings(side).entries(List::allowed_hosts).empty();
  });
  const bool is_admitted = has_list && shown->attempt.rule == model::Rule::host_admitted;
  auditor.report(Weakness::no_host_allowlist,
                 is_admitted ? "The allow list admits hosts that anyone can own"
                             : "A sandboxed command can reach any host",
                 is_admitted
                     ? fmt::format("in `{}`, name hosts in place of `*`, a top-level domain or all addresses",
                                   key_of(List::allowed_hosts))
                     : fmt::format("{}, or set `{}` to false",
                                   auditor.adding_to(List::allowed_hosts, "the hosts you need"),
                                   key_of(Switch::outbound)),
                 std::move(shown->scenario));
}

void audit_advisory_rules(Auditor& auditor) {
  if (std::ranges::count(auditor.engine().scope().platforms, Platform::windows) == 0) return;
  for (const OperationClass* group :
       remote_hosts(auditor, [](const model::Host& /*entry*/) { return true; })) {
    Aim aim{.action = Action::connect,
            .hosts = {&group, 1},
            .caller = Caller::shell,
            .platform = Platform::windows};
    if (auditor.reach().opening(aim)) continue;
    aim.caller = Caller::no_proxy;
    auto shown = auditor.show(aim);
    if (!shown) return;
    auditor.report(Weakness::host_rules_advisory,
                   "Host rules do not bind a program that ignores proxy settings",
                   fmt::format("add a firewall rule, or {}", auditor.setting_to(Switch::outbound, false)),
                   std::move(shown->scenario));
    return;
  }
}

}  // namespace

void audit_reach(Auditor& auditor) {
  const Hosts strangers = remote_hosts(auditor, admits_strangers);
  audit_exfiltration(auditor, strangers);
  report_writable(auditor, Weakness::settings_writable, "~/.copilot",
                  "where Copilot keeps its settings, and so loosen its own sandbox");
  for (const std::string& cache : dev_tool_paths(GrantKind::tool_cache)) {
    if (report_writable(auditor, Weakness::shared_cache_writable, cache,
                        "a cache that programs outside the sandbox trust"))
      break;
  }
  audit_uncapped_grants(auditor);
  audit_open_network(auditor, strangers);
  audit_advisory_rules(auditor);
}

}  // namespace sandcheck::sim
