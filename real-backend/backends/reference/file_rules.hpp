#pragma once

#include <map>
#include <string>

#include "real-backend/backends/reference/enforcer.hpp"
#include "real-backend/backends/reference/policy.hpp"

namespace sandcheck::real {

/// What a policy says about the files of a stage, for one kind of caller: as regions for an enforcer, and as
/// a check in code.
class FileRules {
 public:
  FileRules(const HostPolicy& policy, Caller caller, const Options& options, const Stage& stage);

  [[nodiscard]] const FileConfinement& confinement() const { return confinement_; }
  /// The check that an in-process caller makes.
  [[nodiscard]] bool permits(const Operation& operation) const;
  /// Whether the mounts can be made, and hold the working directory if they must.
  [[nodiscard]] bool can_start() const;

  // These take full paths with no link on the way.
  [[nodiscard]] Access access_at(std::string_view path) const;
  [[nodiscard]] bool is_denial(std::string_view path) const;
  [[nodiscard]] bool is_under_denial(std::string_view path) const;
  /// Whether it is a developer tool's grant, and no entry, that keeps the path read-only.
  [[nodiscard]] bool is_tool_path(std::string_view path) const;
  /// Where the mount that has the folder begins; none if the sandbox lacks the folder.
  [[nodiscard]] std::optional<std::string_view> mount_with(std::string_view folder) const;

 private:
  /// What is said of exactly one path.
  struct Claims {
    bool writable = false;
    bool readable_by_default = false;
    bool for_tools = false;
    bool readonly = false;
    bool denied = false;
    bool holds_restriction = false;  ///< a denied or read-only entry lies at or below it
    bool readonly_by_link = false;   ///< a read-only grant leads here through a link

    [[nodiscard]] bool is_mounted() const { return writable || readonly || readable_by_default || denied; }
  };

  void grant(const std::string& path, bool Claims::* what);
  void claim_automatic_grants(const HostPolicy& policy);
  void restrict(const std::string& path, bool Claims::* how);
  void work_out_regions();
  void add_linked_regions();
  [[nodiscard]] std::optional<Access> decided_by(const Claims& here, std::string_view path,
                                                 bool is_capped) const;
  [[nodiscard]] bool has_mount_in(std::string_view folder) const;
  [[nodiscard]] std::string as_mounted(const std::string& folder) const;

  const Stage* stage_;
  Options options_;
  Caller caller_;
  std::map<std::string, Claims, std::less<>> claims_;
  std::map<std::string, std::string> linked_grants_;  ///< from each as it is spelt to where it leads
  std::string repository_;  ///< the workspace, if it is only readable; this grant yields to an entry for the
                            ///< same path
  FileConfinement confinement_;
};

}  // namespace sandcheck::real
