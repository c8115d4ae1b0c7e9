#pragma once

#include <boost/core/noncopyable.hpp>
#include <memory>
#include <mutex>
#include <string>

#include "real-backend/os/process.hpp"

namespace sandcheck::real {

class Network;

/// What all the workers of a run share. It exists only in the process that `run_isolated` starts.
///
/// With namespaces, that process is root of its own user, mount, PID and network namespaces, with no uplink,
/// and the scratch folder is a tmpfs. Without them it has a plain scratch folder and no network.
class Lab : boost::noncopyable {
 public:
  /// `obstacle` says why there are no namespaces, and is empty if there are.
  Lab(std::string folder, std::string obstacle);
  ~Lab();

  [[nodiscard]] bool has_namespaces() const { return obstacle_.empty(); }
  /// Throws CannotStage, with the cause, if it has none.
  void require_namespaces() const;
  /// Makes every real file read-only here. It may spare the working directory, unless that holds the user's
  /// home. Throws CannotStage.
  void protect_real_files(bool spare_working_directory) const;

  [[nodiscard]] const std::string& folder() const { return folder_; }
  /// Holds the probe program and the CA's certificate, and no secret. Every sandbox must be able to read it.
  [[nodiscard]] const std::string& kit() const { return kit_; }
  /// A static program: it needs no other file.
  [[nodiscard]] std::string probe_program() const { return kit_ + "/probe"; }
  [[nodiscard]] std::string ca_certificate() const { return kit_ + "/ca.pem"; }

  /// The synthetic GitHub token. It must never reach a result.
  [[nodiscard]] const std::string& token() const { return token_; }
  /// The file in which the ambient credential helper keeps it.
  [[nodiscard]] std::string credential_file() const { return folder_ + "/keyring/git"; }
  /// The folder in which `gh` keeps it.
  [[nodiscard]] std::string gh_folder() const { return folder_ + "/keyring"; }

  /// What the lab has in place of /etc/hosts.
  [[nodiscard]] std::string hosts_file() const { return folder_ + "/hosts"; }
  /// Starts on first use. Throws CannotStage without namespaces.
  Network& network();

 private:
  std::string folder_;
  std::string obstacle_;
  std::string kit_;
  std::string token_;
  std::mutex mutex_;
  std::unique_ptr<Network> network_;
};

/// Unguessable hexadecimal digits.
std::string random_digits(std::size_t count);

}  // namespace sandcheck::real
