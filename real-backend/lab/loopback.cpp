#include "real-backend/lab/loopback.hpp"

#include <linux/rtnetlink.h>
#include <net/if.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <span>
#include <system_error>

#include "real-backend/os/descriptor.hpp"

namespace sandcheck::real {
namespace {

constexpr int loopback_index = 1;

struct LinkRequest {
  nlmsghdr header{};
  ifinfomsg link{};
};

struct AddressRequest {
  nlmsghdr header{};
  ifaddrmsg interface{.ifa_family = AF_INET, .ifa_prefixlen = 32, .ifa_index = loopback_index};
  rtattr local{sizeof(rtattr) + 4, IFA_LOCAL};
  std::array<std::uint8_t, 4> address{};
};

struct RouteRequest {
  nlmsghdr header{};
  rtmsg route{.rtm_family = AF_INET6, .rtm_dst_len = 128, .rtm_table = RT_TABLE_LOCAL, .rtm_type = RTN_LOCAL};
  rtattr destination{sizeof(rtattr) + 16, RTA_DST};
  std::array<std::uint8_t, 16> address{};
  rtattr device{sizeof(rtattr) + sizeof(int), RTA_OIF};
  int device_index = loopback_index;
};

/// Returns the kernel's error number.
template <class Request>
int ask_kernel(Request request, std::uint16_t type, std::uint16_t flags = 0) {
  request.header = {sizeof request, type, static_cast<std::uint16_t>(NLM_F_REQUEST | NLM_F_ACK | flags), 0,
                    0};
  const Descriptor kernel(checked(socket(AF_NETLINK, SOCK_RAW | SOCK_CLOEXEC, NETLINK_ROUTE), "netlink"));
  checked(write(kernel.get(), &request, sizeof request), "netlink");
  struct {
    nlmsghdr header;
    nlmsgerr result;
  } answer{};
  checked(read(kernel.get(), &answer, sizeof answer), "netlink");
  return -answer.result.error;
}

int add_v4_address(const AddressBlock& block) {
  AddressRequest request;
  std::ranges::copy(std::span(block.bytes).last<4>(), request.address.begin());
  return ask_kernel(request, RTM_NEWADDR);
}

/// A new IPv6 address answers only after a while, where a local route does at once.
int add_v6_route(const AddressBlock& block) {
  return ask_kernel(RouteRequest{.address = block.bytes}, RTM_NEWROUTE, NLM_F_CREATE);
}

}  // namespace

void raise_loopback() {
  const LinkRequest request{.link = {.ifi_index = loopback_index, .ifi_flags = IFF_UP, .ifi_change = IFF_UP}};
  if (const int error = ask_kernel(request, RTM_NEWLINK); error != 0) {
    throw std::system_error(error, std::generic_category(), "cannot raise the lab's loopback interface");
  }
}

bool add_loopback_address(const AddressBlock& block) {
  const int error = block.is_v4() ? add_v4_address(block) : add_v6_route(block);
  return error == 0 || error == EEXIST;
}

}  // namespace sandcheck::real
