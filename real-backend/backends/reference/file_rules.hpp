#pragma once

#include <map>
#include <string>

#include "real-backend/backends/reference/enforcer.hpp"
#include "real-backend/backends/reference/policy.hpp"

namespace sandcheck::real {

/// What a policy says about the files of a stage: as regions for an enforcer, and as a check in code.
class FileRules {
 public:
  FileRules(const HostPolicy& policy, const Options& options, const Stage& stage);

  [[nodiscard]] const FileConfinement& confinement() const { return confinement_; }
  /// The check that an in-process caller makes.
  [[nodiscard]] bool permits(const Operation& operation) const;

 private:
  /// What is said of exactly one path.
  struct Claims {
    bool writable = false;
    bool readable_by_default = false;
    bool readonly = false;
    bool denied = false;
    bool holds_restriction = false;  ///< a denied or read-only entry lies at or below it
  };

  void claim(const std::string& path, bool Claims::* what, std::vector<std::string>& listed);
  void claim_automatic_grants(const HostPolicy& policy, const Options& options);
  void restrict(const std::string& path, bool Claims::* how);
  void work_out_regions();
  [[nodiscard]] Access access_at(std::string_view path) const;

  const Stage* stage_;
  bool grant_beats_denial_;
  std::map<std::string, Claims, std::less<>> claims_;
  FileConfinement confinement_;
};

}  // namespace sandcheck::real
