#include "real-backend/doctor/tunnel_advice.hpp"

#include <fcntl.h>

#include <cerrno>

#include "real-backend/os/descriptor.hpp"

namespace sandcheck::real {

std::optional<std::string> tunnel_remedy(const std::string& device) {
  const Descriptor opened(open(device.c_str(), O_RDWR | O_CLOEXEC));
  return opened ? std::nullopt : std::optional(tunnel_remedy_for(errno));
}

std::string tunnel_remedy_for(int error) {
  if (error == EACCES) {
    return "Run `sudo chmod 0666 /dev/net/tun`. That is its usual mode, and gives no say over the machine's "
           "network.";
  }
  return "Run `sudo modprobe tun`. In a container, start it with `--device /dev/net/tun`.";
}

}  // namespace sandcheck::real
