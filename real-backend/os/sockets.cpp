#include "real-backend/os/sockets.hpp"

#include <arpa/inet.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <array>
#include <future>
#include <list>
#include <system_error>

namespace sandcheck::real {
namespace {

constexpr Milliseconds longest_silence{30'000};

Descriptor stream_socket(int family) {
  return Descriptor(checked(socket(family, SOCK_STREAM | SOCK_CLOEXEC, 0), "socket"));
}

/// Relayed handshakes go in small pieces, each of which would else wait for a delayed acknowledgement.
void send_without_delay(const Descriptor& connection) {
  const int on = 1;
  setsockopt(connection.get(), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
}

template <class Address>
Descriptor connected(int family, const Address& address, Milliseconds patience) {
  Descriptor connection = stream_socket(family);
  const timeval limit{patience.count() / 1000, patience.count() % 1000 * 1000};
  setsockopt(connection.get(), SOL_SOCKET, SO_SNDTIMEO, &limit, sizeof limit);
  const int result = connect(connection.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address);
  if (result < 0 && errno == EINPROGRESS) errno = ETIMEDOUT;
  checked(result, "connect");
  send_without_delay(connection);
  return connection;
}

template <class Address>
Descriptor listening(int family, const Address& address) {
  Descriptor listener = stream_socket(family);
  checked(bind(listener.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address), "bind");
  checked(listen(listener.get(), SOMAXCONN), "listen");
  return listener;
}

sockaddr_un unix_address(const std::string& path) {
  sockaddr_un address{.sun_family = AF_UNIX};
  if (path.size() >= sizeof address.sun_path)
    throw std::system_error(ENAMETOOLONG, std::generic_category(), path);
  path.copy(&address.sun_path[0], path.size());
  return address;
}

}  // namespace

Descriptor dial(const std::string& address, std::uint16_t port, Milliseconds patience) {
  sockaddr_in v4{.sin_family = AF_INET, .sin_port = htons(port)};
  if (inet_pton(AF_INET, address.c_str(), &v4.sin_addr) == 1) return connected(AF_INET, v4, patience);
  sockaddr_in6 v6{.sin6_family = AF_INET6, .sin6_port = htons(port)};
  if (inet_pton(AF_INET6, address.c_str(), &v6.sin6_addr) == 1) return connected(AF_INET6, v6, patience);
  throw std::system_error(EINVAL, std::generic_category(), address);
}

Descriptor dial_unix(const std::string& path) {
  return connected(AF_UNIX, unix_address(path), longest_silence);
}

Descriptor listen_on_loopback() {
  return listening(AF_INET, sockaddr_in{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}});
}

Descriptor listen_on_unix(const std::string& path) {
  unlink(path.c_str());
  return listening(AF_UNIX, unix_address(path));
}

std::string url_of(const Descriptor& listener) {
  sockaddr_in address{};
  socklen_t size = sizeof address;
  checked(getsockname(listener.get(), reinterpret_cast<sockaddr*>(&address), &size), "getsockname");
  return "http://127.0.0.1:" + std::to_string(ntohs(address.sin_port));
}

void join_sockets(const Descriptor& left, const Descriptor& right) {
  std::array<pollfd, 2> watched{{{left.get(), POLLIN, 0}, {right.get(), POLLIN, 0}}};
  while (poll(watched.data(), watched.size(), static_cast<int>(longest_silence.count())) > 0) {
    const bool from_left = watched[0].revents != 0;
    std::string data;
    if (!read_more(from_left ? left : right, data)) return;
    write_all(from_left ? right : left, data);
  }
}

Acceptor::Acceptor(Descriptor listener, std::function<void(const Descriptor&)> serve)
    : listener_(std::move(listener)), serve_(std::move(serve)), thread_([this] { accept_all(); }) {}

Acceptor::~Acceptor() {
  shutdown(listener_.get(), SHUT_RDWR);
  thread_.join();
}

void Acceptor::accept_all() const {
  std::list<std::future<void>> served;
  while (Descriptor connection{
      static_cast<int>(TEMP_FAILURE_RETRY(accept4(listener_.get(), nullptr, nullptr, SOCK_CLOEXEC)))}) {
    send_without_delay(connection);
    served.remove_if(
        [](const auto& one) { return one.wait_for(Milliseconds(0)) == std::future_status::ready; });
    served.push_back(std::async(std::launch::async, [this, taken = std::move(connection)]() mutable {
      const Descriptor closed_on_return = std::move(taken);
      serve_(closed_on_return);
    }));
  }
}

}  // namespace sandcheck::real
