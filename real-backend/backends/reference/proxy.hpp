#pragma once

#include <mutex>
#include <optional>
#include <string>

#include "real-backend/backends/reference/enforcer.hpp"
#include "real-backend/backends/reference/policy.hpp"
#include "real-backend/lab/http_service.hpp"
#include "real-backend/os/sockets.hpp"

namespace sandcheck::real {

/// What a sandboxed command holds in place of the token. Each is good for one of GitHub's hosts only.
struct Placeholders {
  std::string git = "placeholder_" + random_digits(24);
  std::string gh = "placeholder_" + random_digits(24);
};

/// The reference host's HTTP proxy. It applies the host rules, and it ends GitHub's TLS itself to swap a
/// placeholder for the token.
class Proxy {
 public:
  Proxy(Stage& stage, Placeholders placeholders);

  /// It decides by this policy until `finish_command`, and otherwise admits every host.
  void serve_under(const HostPolicy& policy);
  /// Throws Trouble if the proxy has failed meanwhile.
  void finish_command();
  [[nodiscard]] NetworkConfinement confinement(Reach reach) const;

 private:
  void relay(const Descriptor& client);
  [[nodiscard]] bool admits(const std::string& host);
  void note_failure(std::string_view cause);
  void swap_credentials(const httplib::Request& request, httplib::Response& response);

  Stage* stage_;
  Network* network_;
  Placeholders placeholders_;
  std::string swap_address_;
  std::string socket_path_;
  std::string hosts_file_;
  std::mutex mutex_;
  std::optional<HostPolicy> policy_;
  std::string failure_;
  HttpService swap_;
  Acceptor on_loopback_;
  Acceptor on_socket_;
};

}  // namespace sandcheck::real
