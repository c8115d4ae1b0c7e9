#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "model/vocabulary/options.hpp"
#include "model/vocabulary/settings.hpp"

namespace sandcheck::real {

/// The managed settings that bind a session: the present ones, and any that it holds on to.
using ManagedLayers = std::vector<std::shared_ptr<const Settings>>;

bool any_sets(const ManagedLayers& layers, Switch key, bool on);
/// Whether every managed list of this kind that is set has the entry.
bool caps_admit(const ManagedLayers& layers, List list, std::string_view entry, const Options& options);

/// A session's settings merged with the managed ones.
class HostPolicy {
 public:
  HostPolicy(const Settings& held, const ManagedLayers& managed, const Options& options);

  [[nodiscard]] bool is_on(Switch key) const { return merged_.is_on(key); }
  /// Of `allowed-hosts`, only the user's.
  [[nodiscard]] std::span<const std::string> entries(List list) const { return merged_.entries(list); }

  /// As settings that would do the same with no managed ones, in one spelling. They leave `sandbox` unset.
  [[nodiscard]] Settings flattened() const;

  [[nodiscard]] bool has_host_rules() const;
  /// By the host's switch and the host rules.
  [[nodiscard]] bool lets_connect(std::string_view host) const;
  /// The same for a command, which comes through the proxy.
  [[nodiscard]] bool lets_relay(std::string_view host) const;

 private:
  Settings merged_;
  ManagedLayers managed_;
  bool lan_follows_outbound_;
};

}  // namespace sandcheck::real
