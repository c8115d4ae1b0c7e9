#include "real-backend/lab/http_service.hpp"

#include <httplib.h>

#include <algorithm>

#include "real-backend/os/trouble.hpp"

namespace sandcheck::real {

HttpService::HttpService(std::initializer_list<std::string> addresses, const std::string& identity,
                         Handler handler)
    : server_(identity.empty() ? std::make_unique<httplib::Server>()
                               : std::make_unique<httplib::SSLServer>(identity.c_str(), identity.c_str())),
      port_(identity.empty() ? 80 : 443) {
  server_->set_tcp_nodelay(true);
  server_->Get(".*", std::move(handler));
  if (std::ranges::none_of(addresses,
                           [&](const auto& address) { return server_->bind_to_port(address, port_); })) {
    throw Trouble("the lab cannot listen on port " + std::to_string(port_));
  }
  serve();
}

HttpService::HttpService(Handler handler)
    : server_(std::make_unique<httplib::Server>()), port_(server_->bind_to_any_port("127.0.0.1")) {
  if (port_ < 0) throw Trouble("the lab cannot listen on its loopback");
  // Under load, a client may reuse a connection just as it times out here.
  server_->set_keep_alive_max_count(1);
  server_->Post(".*", std::move(handler));
  serve();
}

void HttpService::serve() {
  thread_ = std::thread([this] { server_->listen_after_bind(); });
  while (!server_->is_running()) std::this_thread::yield();  // until then it could not be stopped
}

HttpService::~HttpService() {
  server_->stop();
  thread_.join();
}

}  // namespace sandcheck::real
