#pragma once

#include <array>
#include <string>
#include <vector>

#include "model/policy/hosts.hpp"
#include "model/policy/rule.hpp"
#include "model/profiles/profiles.hpp"
#include "model/vocabulary/links.hpp"
#include "model/vocabulary/places.hpp"
#include "model/vocabulary/step.hpp"

namespace sandcheck::model {

/// What stays fixed while sessions run.
struct Site {
  explicit Site(const Header& header = {}) : options(options_of(header)), places(header) {}

  Options options;
  Places places;
  Links links;
};

SANDCHECK_WORDS(Level, denied, readable, writable)

/// An entry of a path list, or an automatic grant.
struct PathRule {
  Rule rule = Rule::denied_entry;
  Level level = Level::denied;
  Side side = Side::project;  ///< whose entry it is
  std::string text;           ///< as written
  std::string path;           ///< the full path that it covers

  [[nodiscard]] bool is_entry() const { return model::is_entry(rule); }
};

/// The effective policy: a session's copy of the saved policy, merged with the managed settings.
struct Policy {
  [[nodiscard]] bool is_on(Switch key) const { return switches[index_of(key)]; }

  std::array<bool, count_of<Switch>> switches{};
  std::vector<PathRule> denials;  ///< an entry that passes through links stands once for each place it names
  std::vector<PathRule> grants;
  std::array<std::vector<Host>, count_of<Side>> allowed_hosts;
  std::vector<Host> blocked_hosts;
};

Policy effective_policy(const Settings& user, const Settings& managed, const Site& site);

/// An operation with its paths followed or its host read, ready to be judged under any policy.
struct Request {
  Request(const Operation& operation, const Site& site);

  Action action;
  Caller caller;
  Links::Route path;
  Links::Route destination;
  Host host;
  bool host_is_local = false;
};

/// What the policy says of an operation, and by which rule.
Verdict verdict(const Policy& policy, const Request& request, const Site& site);

// Its two halves.
Verdict file_verdict(const Policy& policy, const Request& request, const Options& options);
Verdict network_verdict(const Policy& policy, const Request& request, Platform platform);

/// The deepest of the rules that covers a full path, or null.
const PathRule* deepest_cover(const std::vector<PathRule>& rules, std::string_view path);

}  // namespace sandcheck::model
