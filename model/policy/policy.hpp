#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "model/policy/hosts.hpp"
#include "model/policy/site.hpp"
#include "model/vocabulary/step.hpp"

namespace sandcheck::model {

/// The effective policy: a session's copy of the saved policy, merged with the managed settings.
struct Policy {
  [[nodiscard]] bool is_on(Switch key) const { return switches[index_of(key)]; }
  [[nodiscard]] bool has_host_rules() const {
    return !blocked_hosts.empty() || !std::ranges::all_of(allowed_hosts, std::ranges::empty);
  }

  /// Whether an entry or automatic grant passes the test. It stops at the first.
  template <class Test>
  // NOLINTNEXTLINE(modernize-use-nodiscard): it also serves to visit them all
  bool any_grant(const Test& test) const {
    return std::ranges::any_of(own_grants, test) || std::ranges::any_of(*fixed_grants, test);
  }
  [[nodiscard]] PathRules all_grants() const;

  std::array<bool, count_of<Switch>> switches{};
  PathRules denials;     ///< an entry that passes through links stands once for each place it names
  PathRules own_grants;  ///< the entries, and those of the workspace
  std::shared_ptr<const PathRules> fixed_grants;
  std::array<std::vector<Host>, count_of<Side>> allowed_hosts;
  std::vector<Host> blocked_hosts;
  std::string obstacle;  ///< why no sandbox can start under it; empty if one can
};

/// It takes both sides at their word. See `reading.hpp` for what the product makes of them first.
Policy effective_policy(const Settings& user, const Settings& managed, const Site& site);

/// An operation with its paths followed or its host read, ready to be judged under any policy.
struct Request {
  Request(const Operation& operation, const Site& site);

  Action action;
  Caller caller;
  std::string target;  ///< as written
  std::string spelt;   ///< its full path, with no link followed
  Links::Route path;
  Links::Route destination;
  Host host;
  bool host_is_local = false;
};

/// What the policy says of an operation, and by which rule.
Verdict verdict(const Policy& policy, const Request& request, const Site& site);

// Its two halves.
Verdict file_verdict(const Policy& policy, const Request& request, const Site& site);
Verdict network_verdict(const Policy& policy, const Request& request, const Site& site);

/// Whether Copilot takes a denied operation for the sandbox's doing, and so can offer a way round.
bool is_recognised(const Verdict& denial, const Policy& policy, const Request& request, const Site& site);

}  // namespace sandcheck::model
