#include "real-backend/lab/http_service.hpp"

#include <httplib.h>

#include <algorithm>

#include "real-backend/os/trouble.hpp"

namespace sandcheck::real {

HttpService::HttpService(std::initializer_list<std::string> addresses, const std::string& identity,
                         Handler handler)
    : server_(identity.empty() ? std::make_unique<httplib::Server>()
                               : std::make_unique<httplib::SSLServer>(identity.c_str(), identity.c_str())) {
  server_->set_tcp_nodelay(true);
  server_->Get(".*", std::move(handler));
  const int port = identity.empty() ? 80 : 443;
  if (std::ranges::none_of(addresses,
                           [&](const auto& address) { return server_->bind_to_port(address, port); })) {
    throw Trouble("the lab cannot listen on port " + std::to_string(port));
  }
  thread_ = std::thread([this] { server_->listen_after_bind(); });
  while (!server_->is_running()) std::this_thread::yield();  // until then it could not be stopped
}

HttpService::~HttpService() {
  server_->stop();
  thread_.join();
}

}  // namespace sandcheck::real
