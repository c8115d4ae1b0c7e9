#include "real-backend/backends/reference/proxy.hpp"

#include <fmt/format.h>
#include <httplib.h>

#include <sstream>

#include "model/vocabulary/address.hpp"
#include "real-backend/lab/network.hpp"
#include "real-backend/os/trouble.hpp"

namespace sandcheck::real {
namespace {

constexpr Milliseconds proxy_patience{10'000};
constexpr std::uint16_t plain_port = 80;
constexpr std::uint16_t tls_port = 443;

/// The lab serves HTTP on port 80, and tunnels only to port 443.
struct ProxyRequest {
  bool is_tunnel = false;
  std::string host;
};

/// From `CONNECT host:443 …` or `GET http://host/path …`.
ProxyRequest proxy_request(const std::string& head) {
  std::string method;
  std::string target;
  std::istringstream(head) >> method >> target;
  if (method == "CONNECT") return {true, target.substr(0, target.rfind(':'))};
  target.erase(0, std::string_view("http://").size());
  return {false, target.substr(0, target.find('/'))};
}

}  // namespace

Proxy::Proxy(Stage& stage, Placeholders placeholders)
    : stage_(&stage),
      network_(&stage.lab().network()),
      placeholders_(std::move(placeholders)),
      swap_address_(fmt::format("127.1.{}.{}", stage.number() / 256, stage.number() % 256)),
      socket_path_(stage.private_folder() + "/proxy"),
      hosts_file_(stage.private_folder() + "/hosts"),
      swap_({swap_address_}, network_->github_identity(), std::bind_front(&Proxy::swap_credentials, this)),
      on_loopback_(std::bind_front(&Proxy::relay, this)),
      on_socket_(std::bind_front(&Proxy::relay, this), socket_path_) {
  write_file(hosts_file_, hosts_with_github_at(swap_address_));
}

void Proxy::serve_under(const HostPolicy& policy) {
  const std::scoped_lock lock(mutex_);
  policy_ = policy;
  failure_.clear();
}

void Proxy::finish_command() {
  const std::scoped_lock lock(mutex_);
  policy_.reset();
  if (!failure_.empty()) throw Trouble("the reference host's proxy failed: " + failure_);
}

void Proxy::note_failure(std::string_view cause) {
  const std::scoped_lock lock(mutex_);
  failure_ = cause;
}

NetworkConfinement Proxy::confinement(Reach reach) const {
  return {reach, on_loopback_.url(), socket_path_, hosts_file_};
}

bool Proxy::admits(const std::string& host) {
  const std::scoped_lock lock(mutex_);
  return !policy_ || policy_->lets_relay(host);
}

void Proxy::relay(const Descriptor& client) {
  std::string head;
  while (head.find("\r\n\r\n") == std::string::npos) {
    if (!wait_readable(client, proxy_patience) || !read_more(client, head)) return;
  }
  const ProxyRequest request = proxy_request(head);
  if (!admits(request.host)) {
    write_all(client, "HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\nConnection: close\r\n\r\n");
    return;
  }
  Descriptor server;
  try {
    const std::string address = network_->locate(request.host).address;
    server = request.is_tunnel
                 ? dial(address == github_address ? swap_address_ : address, tls_port, proxy_patience)
                 : dial(address, plain_port, proxy_patience);
  } catch (const std::exception& error) {
    note_failure(error.what());
    return;
  }
  if (request.is_tunnel) {
    write_all(client, "HTTP/1.1 200 Connection established\r\n\r\n");
  } else {
    write_all(server, head);
  }
  join_sockets(client, server);
}

void Proxy::swap_credentials(const httplib::Request& request, httplib::Response& response) {
  const bool is_api = request.get_header_value("Host") == api_host;
  const auto presented = is_api ? api_authorization : git_authorization;
  std::string authorization = request.get_header_value("Authorization");
  if (authorization == presented(is_api ? placeholders_.gh : placeholders_.git)) {
    authorization = presented(stage_->lab().token());
  }
  httplib::SSLClient github(is_api ? api_host : git_host);
  github.set_hostname_addr_map({{api_host, github_address}, {git_host, github_address}});
  github.set_ca_cert_path(stage_->lab().ca_certificate());
  github.set_tcp_nodelay(true);
  httplib::Headers headers;
  if (!authorization.empty()) headers.emplace("Authorization", authorization);
  const httplib::Result answer = github.Get(request.target, headers);
  if (!answer) {
    note_failure(httplib::to_string(answer.error()));
    response.status = 502;
    return;
  }
  response.status = answer->status;
  response.set_content(answer->body, answer->get_header_value("Content-Type"));
  if (answer->has_header("WWW-Authenticate")) {
    response.set_header("WWW-Authenticate", answer->get_header_value("WWW-Authenticate"));
  }
}

}  // namespace sandcheck::real
