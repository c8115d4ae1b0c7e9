#pragma once

#include <boost/core/noncopyable.hpp>
#include <cstdint>
#include <string>
#include <vector>

#include "real-backend/lab/stage.hpp"
#include "real-backend/os/trouble.hpp"

namespace sandcheck::real {

enum class Access : std::uint8_t { none, read, write };

constexpr bool suffices(Access given, Access needed) {
  return given == needed || given == Access::write || needed == Access::none;
}

/// A path that has this access, as has all below it up to the next region.
struct Region {
  std::string path;
  Access access = Access::none;
  Access around = Access::none;  ///< that of its parent; the same only for a folder that must not be renamed
  Fixture fixture;               ///< a link is listed only if it is readable and its folder is not
  std::string source;  ///< what is mounted there, if the path passes through a link that the sandbox lacks
};

/// The effective file policy in the lab's real paths, all of which exist.
struct FileConfinement {
  // As it stands: the entries and the automatic grants, with nothing resolved or pruned.
  std::vector<std::string> readwrite;
  std::vector<std::string> readonly;
  std::vector<std::string>
      system_readable;  ///< automatic; unlike `readonly`, these yield to any writable grant
  std::vector<std::string> denied;

  /// Worked out, parents first. What lies in no region has no access.
  std::vector<Region> regions;
};

enum class Reach : std::uint8_t { nothing, proxy_only, everything };

struct NetworkConfinement {
  Reach reach = Reach::nothing;
  // The rest is set only for a command that uses the network and reaches something.
  std::string proxy_url;     ///< on the lab's loopback; the environment names it too
  std::string proxy_socket;  ///< the same proxy; see `proxy_socket_variable`
  std::string hosts_file;  ///< as /etc/hosts, it leads programs that ignore the proxy to the credential swap
};

struct Confinement {
  const FileConfinement& files;
  NetworkConfinement network;
  const Environment& environment;  ///< all that the command may have: placeholders, never the token
};

/// A mechanism that confines the reference host's commands. One worker thread uses it.
class Enforcer : boost::noncopyable {
 public:
  virtual ~Enforcer() = default;

  /// The program that `host broken` takes away. One that needs none names the probe program.
  [[nodiscard]] virtual std::string program() const = 0;

  /// Runs the command confined; besides the policy it may read `Lab::kit` and the system's programs.
  /// Throws CannotStage if it cannot express the policy, and Trouble if the sandbox does not start.
  virtual Finished run(const Confinement& confinement, const ProbeCommand& command) = 0;
};

}  // namespace sandcheck::real
