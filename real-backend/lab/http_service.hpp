#pragma once

#include <boost/core/noncopyable.hpp>
#include <functional>
#include <initializer_list>
#include <memory>
#include <string>
#include <thread>

namespace httplib {
class Server;
struct Request;
struct Response;
}  // namespace httplib

namespace sandcheck::real {

/// Answers requests, on threads of its own, for as long as it exists.
class HttpService : boost::noncopyable {
 public:
  using Handler = std::function<void(const httplib::Request&, httplib::Response&)>;

  /// For every GET. With an `identity`, a PEM file of a key and a certificate, it speaks TLS on port 443;
  /// else it is on port 80. It listens on the first of the addresses that it can. Throws Trouble.
  HttpService(std::initializer_list<std::string> addresses, const std::string& identity, Handler handler);
  /// For every POST, on a free port of the loopback. Throws Trouble.
  explicit HttpService(Handler handler);
  ~HttpService();

  [[nodiscard]] int port() const { return port_; }

 private:
  void serve();

  std::unique_ptr<httplib::Server> server_;
  int port_;
  std::thread thread_;
};

}  // namespace sandcheck::real
