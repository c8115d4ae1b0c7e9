#pragma once

#include <boost/core/noncopyable.hpp>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "real-backend/os/descriptor.hpp"

namespace sandcheck::real {

// A connection that fails is a std::system_error. An address is a literal: nothing here looks up a name.

Descriptor dial(const std::string& address, std::uint16_t port, Milliseconds patience);
Descriptor dial_unix(const std::string& path);

/// Copies each socket's data to the other, until one of them closes or both stay silent for long.
void join_sockets(const Descriptor& left, const Descriptor& right);

/// Serves each connection on a thread of its own. A connection whose handler throws is just closed.
class Acceptor : boost::noncopyable {
 public:
  /// It listens on the Unix socket `path` or, without one, on a free port of 127.0.0.1.
  explicit Acceptor(std::function<void(const Descriptor&)> serve, const std::string& path = {});
  /// Waits for the open connections.
  ~Acceptor();

  /// "http://127.0.0.1:PORT".
  [[nodiscard]] const std::string& url() const { return url_; }

 private:
  struct Loop;

  std::string url_;
  std::unique_ptr<Loop> loop_;
};

}  // namespace sandcheck::real
