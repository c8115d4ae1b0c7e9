#include "real-backend/lab/loopback.hpp"

#include <linux/rtnetlink.h>
#include <net/if.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "real-backend/os/descriptor.hpp"

namespace sandcheck::real {
namespace {

constexpr int loopback_index = 1;

/// Sends a request that begins with a netlink header, and returns the kernel's error number.
template <class Request>
int ask_kernel(Request request, std::uint16_t type, std::size_t size) {
  request.header = {static_cast<std::uint32_t>(size), type, NLM_F_REQUEST | NLM_F_ACK, 0, 0};
  const Descriptor route(checked(socket(AF_NETLINK, SOCK_RAW | SOCK_CLOEXEC, NETLINK_ROUTE), "netlink"));
  checked(write(route.get(), &request, size), "netlink");
  struct {
    nlmsghdr header;
    nlmsgerr result;
  } answer{};
  checked(read(route.get(), &answer, sizeof answer), "netlink");
  return -answer.result.error;
}

}  // namespace

void raise_loopback() {
  struct {
    nlmsghdr header;
    ifinfomsg link;
  } const request{.link = {.ifi_index = loopback_index, .ifi_flags = IFF_UP, .ifi_change = IFF_UP}};
  errno = ask_kernel(request, RTM_NEWLINK, sizeof request);
  checked(-errno, "cannot raise the lab's loopback interface");
}

bool add_loopback_address(const AddressBlock& block) {
  const std::size_t length = block.is_v4() ? 4 : 16;
  struct {
    nlmsghdr header;
    ifaddrmsg address;
    rtattr attribute;
    std::array<std::uint8_t, 16> bytes;
  } request{.address = {.ifa_family = static_cast<std::uint8_t>(block.is_v4() ? AF_INET : AF_INET6),
                        .ifa_prefixlen = static_cast<std::uint8_t>(length * 8),
                        .ifa_flags = IFA_F_NODAD,
                        .ifa_index = loopback_index},
            .attribute = {static_cast<std::uint16_t>(sizeof(rtattr) + length), IFA_LOCAL}};
  std::copy(block.bytes.end() - length, block.bytes.end(), request.bytes.begin());
  const int error = ask_kernel(request, RTM_NEWADDR, sizeof request - request.bytes.size() + length);
  return error == 0 || error == EEXIST;
}

}  // namespace sandcheck::real
