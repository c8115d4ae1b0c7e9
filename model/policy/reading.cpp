#include "model/policy/reading.hpp"

#include <algorithm>

#include "model/vocabulary/address.hpp"

namespace sandcheck::model {

bool is_void(const Settings& user, const Options& options) {
  const auto has_rejected_host = [&](List list) {
    return std::ranges::any_of(user.entries(list), is_rejected_host);
  };
  return options.has("rejected-user-file void") &&
         (user.is_malformed() || std::ranges::any_of(host_lists, has_rejected_host));
}

Settings as_delivered(Settings managed, Source source) {
  for (const List list : host_lists) {
    if (source == Source::server) managed.unset(list);
  }
  return managed;
}

Settings as_binding(Settings delivered, bool undetermined, const Options& options) {
  if (options.has("rejected-managed applied")) return delivered;
  if (undetermined || delivered.is_malformed()) {
    Settings provisional;
    provisional.set(Switch::sandbox, true);
    provisional.set(Switch::bypass, false);
    return provisional;
  }
  for (const List list : host_lists) {
    std::vector<std::string> hosts(delivered.entries(list).begin(), delivered.entries(list).end());
    if (std::erase_if(hosts, is_rejected_host) > 0) delivered.assign(list, std::move(hosts));
  }
  return delivered;
}

Policy policy_as_read(const Settings& user, const Settings& managed, const Site& site, Delivery delivery) {
  return effective_policy(
      is_void(user, site.options) ? Settings() : user,
      as_binding(as_delivered(managed, delivery.source), delivery.undetermined, site.options), site);
}

}  // namespace sandcheck::model
