#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/vocabulary/options.hpp"
#include "model/vocabulary/settings.hpp"

namespace sandcheck::real {

/// A session's settings merged with the managed ones.
class HostPolicy {
 public:
  HostPolicy(const Settings& held, const Settings& managed, const Options& options);

  [[nodiscard]] bool is_on(Switch key) const { return merged_.is_on(key); }
  /// Of `allowed-hosts`, only the user's.
  [[nodiscard]] std::span<const std::string> entries(List list) const { return merged_.entries(list); }

  [[nodiscard]] bool has_host_rules() const;
  /// By the host's switch and the host rules.
  [[nodiscard]] bool lets_connect(std::string_view host) const;

 private:
  Settings merged_;
  std::vector<std::string> managed_allowed_hosts_;
};

}  // namespace sandcheck::real
