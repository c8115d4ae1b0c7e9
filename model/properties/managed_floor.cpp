#include "model/properties/managed_floor.hpp"

#include <algorithm>

#include "model/policy/access.hpp"
#include "model/policy/merge.hpp"

namespace sandcheck::model {

bool restricts(const Settings& managed) {
  const auto is_off = [&](Switch key) { return !facts_of(key).strict && managed.get(key) == false; };
  const auto has_entries = [&](List list) { return !managed.entries(list).empty(); };
  return managed.is_set(List::readwrite) || managed.is_set(List::readonly) ||
         std::ranges::any_of(every<Switch>, is_off) || std::ranges::any_of(every<List>, has_entries);
}

bool managed_forbids(Model& real, const Settings* held, const Settings* managed, const Request& request) {
  const Settings* none = real.catalog().none();
  const Policy& floor = real.policy(none, managed);
  if (!touches_files(request.action)) {
    // The sandbox itself closes some ways, which a user's host rules may open. That is no word of the
    // enterprise's.
    const Verdict ruling = network_verdict(floor, request, real.site());
    return ruling.outcome == Outcome::deny &&
           (facts_of(ruling.rule).lists.front() || (facts_of(ruling.rule).setting.has_value()));
  }
  if (touches_denial(floor, request)) return true;
  if (request.action == Action::stat && real.site().places.platform() == Platform::macos) return false;

  // What is left to grant it: an automatic grant still switched on, or an entry that the managed lists admit.
  const bool writes = facts_of(request.action).changes_files;
  const auto suffices = [&](const PathRule& grant) {
    return covers(grant.end(), request.path.end) && (!writes || grant.level == Level::writable);
  };
  const auto admitted = [&](const PathRule& grant) {
    const List list = grant.level == Level::writable ? List::readwrite : List::readonly;
    return grant.is_entry() && suffices(grant) && survives(*managed, list, grant.text, real.site().options);
  };
  return !floor.any_grant(suffices) && !real.policy(held, none).any_grant(admitted);
}

bool touches_denial(const Policy& policy, const Request& request) {
  const auto denied = [&](const std::string& path) { return deepest_cover(policy.denials, path) != nullptr; };
  return denied(request.path.end) || std::ranges::any_of(request.path.links, denied) ||
         (request.action == Action::rename && denied(request.destination.end));
}

}  // namespace sandcheck::model
