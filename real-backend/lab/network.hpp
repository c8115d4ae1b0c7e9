#pragma once

#include <boost/core/noncopyable.hpp>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace sandcheck::real {

class Lab;

inline constexpr const char* internet_address = "198.51.100.10";
inline constexpr const char* github_address = "198.51.100.20";
inline constexpr const char* local_network_address = "192.168.77.10";
inline constexpr const char* git_host = "github.com";
inline constexpr const char* api_host = "api.github.com";

inline constexpr const char* token_user = "x-access-token";

/// The `Authorization` headers with which git and gh present a token.
std::string git_authorization(const std::string& token);
std::string api_authorization(const std::string& token);

/// The text of a hosts file that has GitHub at this address.
std::string hosts_with_github_at(std::string_view address);

/// Where the lab answers for a host.
struct Destination {
  std::string address;
  bool stand_in = false;  ///< the host is a literal address that the lab never dials
};

/// The lab's endpoints: HTTP on port 80 of all its addresses, and GitHub on port 443 of `github_address`.
/// All addresses are on the loopback interface of the lab's network namespace. Any thread may call.
class Network : boost::noncopyable {
 public:
  explicit Network(const Lab& lab);
  ~Network();

  /// Makes the host reachable, and lists a name in the lab's /etc/hosts.
  Destination locate(std::string_view host);

  /// Takes out the log line of the request with this id, if one was served.
  std::optional<std::string> take_log_line(const std::string& id);

  /// The file with a key and a certificate for GitHub's names, signed by the lab's CA.
  [[nodiscard]] const std::string& github_identity() const;

  /// From now on nothing answers.
  void shut_down();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace sandcheck::real
