#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <thread>

#include "real-backend/os/descriptor.hpp"

namespace sandcheck::real {

// All of these throw std::system_error. An address is a literal: nothing here looks up a name.

Descriptor dial(const std::string& address, std::uint16_t port, Milliseconds patience);
Descriptor dial_unix(const std::string& path);

/// On a free port of 127.0.0.1.
Descriptor listen_on_loopback();
Descriptor listen_on_unix(const std::string& path);
/// "http://127.0.0.1:PORT".
std::string url_of(const Descriptor& listener);

/// Copies each socket's data to the other, until one of them closes or both stay silent for long.
void join_sockets(const Descriptor& left, const Descriptor& right);

/// Serves each connection on a thread of its own. A connection whose handler throws is just closed.
class Acceptor {
 public:
  Acceptor(Descriptor listener, std::function<void(const Descriptor&)> serve);
  Acceptor(const Acceptor&) = delete;
  Acceptor& operator=(const Acceptor&) = delete;
  Acceptor(Acceptor&&) = delete;
  Acceptor& operator=(Acceptor&&) = delete;
  /// Waits for the open connections.
  ~Acceptor();

  [[nodiscard]] const Descriptor& listener() const { return listener_; }

 private:
  void accept_all() const;

  Descriptor listener_;
  std::function<void(const Descriptor&)> serve_;
  std::thread thread_;
};

}  // namespace sandcheck::real
