#pragma once

#include <map>
#include <memory>
#include <optional>

#include "real-backend/backends/reference/file_rules.hpp"
#include "real-backend/backends/reference/proxy.hpp"
#include "real-backend/lab/system_under_test.hpp"

namespace sandcheck::real {

/// A session's effective policy, and its file rules once a command has needed them.
struct PolicyInForce {
  HostPolicy policy;
  Options options;
  std::map<Caller, FileRules> files;
  std::uint64_t fixtures_made = 0;  ///< when `files` were worked out
};

/// Carries out the reference host's commands: under a policy, or outside the sandbox.
class CommandRunner {
 public:
  CommandRunner(Stage& stage, std::unique_ptr<Enforcer> enforcer);

  /// Takes the enforcer's program away from the place where this host looks for it, or puts it back.
  void install_enforcer(bool installed);
  [[nodiscard]] bool finds_enforcer() const;

  [[nodiscard]] Reply run_outside(const ProbeCommand& command) const;
  Reply run_confined(PolicyInForce& in_force, const Operation& operation, const ProbeCommand& command);

  const FileRules& file_rules(PolicyInForce& in_force, Caller caller) const;

 private:
  Reply run_spawned(PolicyInForce& in_force, const Operation& operation, const ProbeCommand& command);
  void make_mount_points(PolicyInForce& in_force) const;
  [[nodiscard]] bool passes_check_in_code(PolicyInForce& in_force, const Operation& operation) const;
  [[nodiscard]] Environment environment_under(const PolicyInForce& in_force, Caller caller) const;

  Stage* stage_;
  std::string enforcer_link_;
  Placeholders placeholders_;
  std::optional<Proxy> proxy_;
  std::unique_ptr<Enforcer> enforcer_;
};

}  // namespace sandcheck::real
