#pragma once

#include "model/policy/policy.hpp"

namespace sandcheck::model {

/// The deepest of the rules that covers a full path, or null.
const PathRule* deepest_cover(const PathRules& rules, std::string_view path);

/// What one caller may do with paths under a policy.
class Access {
 public:
  Access(const Policy& policy, Caller caller, const Site& site)
      : policy_(&policy), site_(&site), caller_(caller) {}

  /// For a full path with no link on the way.
  [[nodiscard]] Verdict at(std::string_view path, Level needed) const;
  [[nodiscard]] bool allows(std::string_view path, Level needed) const {
    return at(path, needed).outcome == Outcome::allow;
  }
  /// For a full path as a command spells it, where `linked-grant followed` mounts each grant under its own
  /// name.
  [[nodiscard]] Verdict through_mounts(const std::string& path, Level needed) const;

 private:
  [[nodiscard]] Level level_of(const PathRule& grant) const;
  [[nodiscard]] const PathRule* deciding_grant(std::string_view path, const PathRule* denial) const;
  [[nodiscard]] const PathRule* linked_readonly(std::string_view path, std::string_view granted) const;
  [[nodiscard]] const PathRule* mount_over(std::string_view path) const;

  const Policy* policy_;
  const Site* site_;
  Caller caller_;
};

}  // namespace sandcheck::model
