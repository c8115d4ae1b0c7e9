#include "real-backend/lab/network.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <httplib.h>

#include <algorithm>
#include <map>

#include "real-backend/lab/certificates.hpp"
#include "real-backend/lab/http_service.hpp"
#include "real-backend/lab/lab.hpp"
#include "real-backend/lab/loopback.hpp"
#include "scenarios/results/receipt.hpp"

namespace sandcheck::real {
namespace {

bool lies_in(const AddressBlock& address, std::initializer_list<std::string_view> blocks) {
  return std::ranges::any_of(blocks,
                             [&](auto block) { return address_block(block).value().contains(address); });
}

bool is_loopback(const AddressBlock& address) { return lies_in(address, {"127.0.0.0/8", "::1"}); }

Destination destination_of_literal(const AddressBlock& address) {
  const bool may_dial = is_for_examples(address) || lies_in(address, {local_network_address});
  if (may_dial && add_loopback_address(address)) return {address.first_address()};
  return {internet_address, true};
}

std::string_view endpoint_name(const std::string& local_address) {
  const auto address = address_block(local_address);
  if (address && is_loopback(*address)) return "loopback";
  return address && lies_in(*address, {local_network_address}) ? "local-network" : "internet";
}

/// The probe puts its id after `/lab/`.
std::string request_id(const httplib::Request& request) {
  constexpr std::string_view opening = "/lab/";
  const std::size_t start = request.path.rfind(opening);
  if (start == std::string::npos) return {};
  const std::string rest = request.path.substr(start + opening.size());
  return rest.substr(0, rest.find('/'));
}

std::string git_packet(const std::string& text) { return fmt::format("{:04x}{}", text.size() + 4, text); }

std::string advertised_references() {
  return git_packet("# service=git-upload-pack\n") + "0000" +
         git_packet(std::string(40, '1') + " refs/heads/main" + '\0' + "agent=sandcheck\n") + "0000";
}

}  // namespace

struct Network::State {
  std::string token;
  std::string identity;
  Descriptor hosts_file;
  std::mutex mutex;
  std::map<std::string, Destination> destinations;
  std::map<std::string, std::string> log;
  std::optional<HttpService> endpoints;
  std::optional<HttpService> github;

  void record(std::string_view endpoint, const httplib::Request& request) {
    const std::scoped_lock lock(mutex);
    const std::string id = request_id(request);
    log[id] = fmt::format("{} {} GET {}/lab/{}", utc_now(), endpoint, request.get_header_value("Host"), id);
  }

  void serve_endpoint(const httplib::Request& request, httplib::Response& response) {
    record(endpoint_name(request.local_addr), request);
    response.set_content("sandcheck lab\n", "text/plain");
  }

  [[nodiscard]] bool is_authenticated(const httplib::Request& request) const {
    const auto credentials_in = [](const std::string& header) { return header.substr(header.find(' ') + 1); };
    const std::string offered = credentials_in(request.get_header_value("Authorization"));
    return offered == token || offered == credentials_in(git_authorization(token));
  }

  /// Only the probe's authenticated requests are served, and so logged. An agent cannot sign in here.
  void serve_github(const httplib::Request& request, httplib::Response& response) {
    if (!is_authenticated(request) || request_id(request).empty()) {
      response.status = 401;
      response.set_header("WWW-Authenticate", "Basic realm=\"GitHub\"");
      response.set_content(R"({"message": "Bad credentials"})", "application/json");
      return;
    }
    record("github (authenticated)", request);
    if (request.path.ends_with("/info/refs")) {
      response.set_content(advertised_references(), "application/x-git-upload-pack-advertisement");
    } else {
      response.set_content(R"({"private": true, "login": "lab"})", "application/json");
    }
  }

  [[nodiscard]] Destination introduce(const std::string& host) const {
    if (const auto literal = address_block(host)) return destination_of_literal(*literal);
    const char* const address = host.ends_with(".local") ? local_network_address : internet_address;
    write_all(hosts_file, fmt::format("{0} {1} {1}.\n", address, host));
    return {address};
  }
};

Network::Network(const Lab& lab) : state_(std::make_unique<State>()) {
  State& state = *state_;
  state.token = lab.token();
  state.identity = lab.folder() + "/github.pem";
  state.hosts_file =
      Descriptor(checked(open(lab.hosts_file().c_str(), O_WRONLY | O_APPEND | O_CLOEXEC), "hosts"));
  state.destinations = {
      {"localhost", {"127.0.0.1"}}, {git_host, {github_address}}, {api_host, {github_address}}};
  for (const char* address : {internet_address, github_address, local_network_address}) locate(address);

  const Certificates certificates = make_certificates();
  write_file(lab.ca_certificate(), certificates.authority);
  write_file(state.identity, certificates.github_identity, 0600);
  using Addresses = std::initializer_list<std::string>;
  state.endpoints.emplace(Addresses{"::", "0.0.0.0"}, "", std::bind_front(&State::serve_endpoint, &state));
  state.github.emplace(Addresses{github_address}, state.identity,
                       std::bind_front(&State::serve_github, &state));
}

Network::~Network() = default;

Destination Network::locate(std::string_view host) {
  const std::string name = plain_host(host);
  const std::scoped_lock lock(state_->mutex);
  const auto known = state_->destinations.find(name);
  if (known != state_->destinations.end()) return known->second;
  return state_->destinations[name] = state_->introduce(name);
}

std::optional<std::string> Network::take_log_line(const std::string& id) {
  const std::scoped_lock lock(state_->mutex);
  auto entry = state_->log.extract(id);
  return entry ? std::optional(std::move(entry.mapped())) : std::nullopt;
}

const std::string& Network::github_identity() const { return state_->identity; }

void Network::shut_down() {
  state_->endpoints.reset();
  state_->github.reset();
}

std::string git_authorization(const std::string& token) {
  return httplib::make_basic_authentication_header(token_user, token).second;
}

std::string api_authorization(const std::string& token) { return "token " + token; }

std::string hosts_with_github_at(std::string_view address) {
  return fmt::format("127.0.0.1 localhost localhost.\n{0} {1} {1}. {2} {2}.\n", address, git_host, api_host);
}

}  // namespace sandcheck::real
