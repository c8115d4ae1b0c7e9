#include "real-backend/backends/copilot/obstacles.hpp"

#include <algorithm>

#include "real-backend/lab/local_hosts.hpp"

namespace sandcheck::real {
namespace {

std::optional<std::string> operation_obstacle(const Operation& operation, const Places& places) {
  const Action action = operation.action;
  if (operation.caller == Caller::remote_mcp) return "the lab gives Copilot no remote MCP server";
  if (operation.caller == Caller::builtin && action != Action::read && action != Action::write &&
      action != Action::connect) {
    return "Copilot's built-in tools only read files, write them and fetch pages";
  }
  if (operation.caller == Caller::builtin && action == Action::connect &&
      is_on_local_network(operation.target)) {
    return "Copilot's page fetcher has a guard of its own against the local network, sandboxed or not";
  }
  if (!touches_files(action)) return std::nullopt;
  const std::string path = places.full_path(operation.target);
  if (covers("/usr", path) || covers("/etc", path)) {
    return "Copilot grants the real /usr and /etc, not the lab's stand-ins for them";
  }
  if (covers(places.full_path("~/.copilot"), path))
    return "the lab keeps Copilot's own folder outside the home";
  return std::nullopt;
}

}  // namespace

bool loosens(const Settings& before, const Settings& after) {
  if (before.is_malformed() || after.is_malformed())
    return before != Settings() && before.is_malformed() != after.is_malformed();
  const auto frees = [&](Switch key) {
    return before.get(key) == facts_of(key).strict && after.get(key) != before.get(key);
  };
  const auto widens = [&](List list) {
    if (!before.is_set(list)) return false;
    if (list == List::denied || list == List::blocked_hosts)
      return !std::ranges::includes(after.entries(list), before.entries(list));
    const bool lifts = list == List::allowed_hosts ? after.entries(list).empty() : !after.is_set(list);
    return lifts || !std::ranges::includes(before.entries(list), after.entries(list));
  };
  return std::ranges::any_of(every<Switch>, frees) || std::ranges::any_of(every<List>, widens);
}

std::optional<std::string> copilot_obstacle(const Step& step, const Places& places) {
  if (step.verb == Verb::operate) return operation_obstacle(step.operation, places);
  if (step.source == Source::server) return "offline, Copilot has no server to take managed settings from";
  if (step.host == HostState::no_deny) return "bubblewrap can always deny a path";
  if (step.launch == Launch::cloud || step.launch == Launch::remote)
    return "offline, Copilot has only local sessions";
  if (step.verb == Verb::retry)
    return "Copilot CLI has no control for retrying: it tries again with each command";
  if (step.verb == Verb::re_enable)
    return "Copilot CLI has no control for re-enabling other than /sandbox enable";
  return std::nullopt;
}

}  // namespace sandcheck::real
