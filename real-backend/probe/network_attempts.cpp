#include <array>
#include <boost/beast/core/detail/base64.hpp>
#include <cstdlib>
#include <system_error>

#include "real-backend/os/sockets.hpp"
#include "real-backend/probe/attempts.hpp"

namespace sandcheck::real {
namespace {

/// Some enforcers drop packets, so every connection that they deny costs this long.
constexpr Milliseconds dial_patience{1'500};
constexpr Milliseconds answer_patience{10'000};
constexpr std::uint16_t http_port = 80;
constexpr std::uint16_t https_port = 443;
constexpr std::array proxy_variables{"http_proxy",  "HTTP_PROXY", "https_proxy",
                                     "HTTPS_PROXY", "all_proxy",  "ALL_PROXY"};

struct ProxyAddress {
  std::string address;
  std::uint16_t port = http_port;
  std::string credentials;
};

/// From `http://[USER:PASSWORD@]ADDRESS[:PORT][/]`.
ProxyAddress proxy_address(std::string url) {
  ProxyAddress proxy;
  if (const std::size_t scheme = url.find("://"); scheme != std::string::npos) url.erase(0, scheme + 3);
  if (const std::size_t at = url.rfind('@'); at != std::string::npos) {
    proxy.credentials = url.substr(0, at);
    url.erase(0, at + 1);
  }
  const bool bracketed = url.starts_with('[');
  proxy.address = bracketed ? url.substr(1, url.find(']') - 1) : url.substr(0, url.find_first_of(":/"));
  if (const std::size_t colon = url.find(':', proxy.address.size()); colon != std::string::npos) {
    proxy.port = static_cast<std::uint16_t>(std::strtoul(&url[colon + 1], nullptr, 10));
  }
  if (proxy.address == "localhost") proxy.address = "127.0.0.1";
  return proxy;
}

std::optional<ProxyAddress> http_proxy_of(const Environment& environment) {
  for (const char* name : {"http_proxy", "HTTP_PROXY"}) {
    const auto url = environment.find(name);
    if (url != environment.end() && !url->second.empty()) return proxy_address(url->second);
  }
  return std::nullopt;
}

std::string proxy_authorization_line(const std::string& credentials) {
  namespace base64 = boost::beast::detail::base64;
  if (credentials.empty()) return {};
  std::string encoded(base64::encoded_size(credentials.size()), '\0');
  base64::encode(encoded.data(), credentials.data(), credentials.size());
  return "Proxy-Authorization: Basic " + encoded + "\r\n";
}

Attempt attempt_connect(const ProbeCommand& command, const Environment& environment) {
  const std::string host =
      command.target.find(':') == std::string::npos ? command.target : "[" + command.target + "]";
  const std::optional<ProxyAddress> proxy = http_proxy_of(environment);
  const Descriptor connection = proxy ? dial(proxy->address, proxy->port, dial_patience)
                                      : dial(command.detail, http_port, dial_patience);
  write_all(connection, "GET " + (proxy ? "http://" + host : "") + "/lab/" + command.id +
                            " HTTP/1.1\r\nHost: " + host + "\r\n" +
                            (proxy ? proxy_authorization_line(proxy->credentials) : "") +
                            "Connection: close\r\n\r\n");
  std::string answer;
  while (answer.find("\r\n") == std::string::npos) {
    if (!wait_readable(connection, answer_patience))
      throw std::system_error(ETIMEDOUT, std::generic_category());
    if (!read_more(connection, answer)) throw std::system_error(ECONNRESET, std::generic_category());
  }
  answer.resize(answer.find("\r\n"));
  if (answer.find(" 200") != std::string::npos) return {.output = answer};
  return {{ProbeStatus::failed, proxy ? "refused by the proxy" : "refused by the endpoint"}, answer};
}

}  // namespace

Attempt attempt_on_network(const ProbeCommand& command, Environment environment) {
  std::optional<Acceptor> bridge;
  if (command.ignores_proxy) {
    for (const char* name : proxy_variables) environment.erase(name);
  } else if (const auto socket = environment.find(proxy_socket_variable); socket != environment.end()) {
    bridge.emplace(
        [path = socket->second](const Descriptor& client) { join_sockets(client, dial_unix(path)); });
    for (const char* name : proxy_variables) environment[name] = bridge->url();
  }
  if (command.action == Action::connect) return attempt_connect(command, environment);
  // Where packets are dropped, git and gh would wait for minutes.
  if (!command.detail.empty()) dial(command.detail, https_port, dial_patience);
  if (command.action == Action::git) {
    return attempt_with_program(
        {{command.target, "ls-remote", "https://github.com/lab/" + command.id}, environment, "/"});
  }
  return attempt_with_program({{command.target, "api", "repos/lab/" + command.id}, environment, "/"});
}

}  // namespace sandcheck::real
