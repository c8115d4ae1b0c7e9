#include "real-backend/backends/reference/host_session.hpp"

namespace sandcheck::real {
namespace {

/// With `sandbox` saying whether a server would be confined.
Settings as_terms(Settings settings, bool is_sandboxed) {
  for (const Switch key : {Switch::bypass, Switch::git, Switch::gh, Switch::lsp})
    settings.set(key, std::nullopt);
  settings.set(Switch::sandbox, is_sandboxed);
  return settings;
}

}  // namespace

bool HostSession::is_on_in_file() const {
  return on_ || (!chosen_ && any_sets(process_.loaded, Switch::sandbox, true));
}

bool HostSession::front_end_wants_sandbox() const {
  return machine_->enterprise.requires_sandbox() || process_.own_switch.value_or(is_on_in_file());
}

bool HostSession::runs_bare() const {
  return has("forced-policy bare") && process_.accepted.is_bare && is_sandboxed();
}

ManagedLayers HostSession::front_end_layers() const {
  ManagedLayers all = process_.loaded;
  all.push_back(machine_->enterprise.settings());
  return all;
}

Settings HostSession::settings_in(const Offer& offer) const {
  if (!offer.is_bare || (has("forced-policy saved") && is_sandboxed())) {
    return HostPolicy(*process_.held, offer.frozen.value_or(front_end_layers()), machine_->options)
        .flattened();
  }
  Settings bare;
  for (const Switch key : {Switch::bypass, Switch::git, Switch::gh}) bare.set(key, false);
  return HostPolicy(bare, {}, machine_->options).flattened();
}

/// To all the managed settings that the runtime knows.
Settings HostSession::raised(const Settings& settings) const {
  ManagedLayers known = process_.floor;
  known.push_back(machine_->enterprise.settings());
  return HostPolicy(settings, known, machine_->options).flattened();
}

bool HostSession::conflicts(const Offer& offer) const {
  if (has("session-switch accepted")) return false;
  const Settings offered = settings_in(offer);
  return raised(offered) != offered;
}

void HostSession::make_offer() {
  const bool could_opt_out = (is_on_in_file() || machine_->enterprise.requires_sandbox()) && allows_bypass();
  if ((has("opt-out-status tracked") && has("forced-policy saved")) || !could_opt_out)
    process_.remembers_opt_out = false;
  Offer& accepted = process_.accepted;
  const bool is_choice = chosen_ || process_.own_switch.has_value();
  const bool offers_opt_out =
      process_.remembers_opt_out && front_end_wants_sandbox() && phase_ != Phase::declined;
  if (phase_ == Phase::opted_out || (offers_opt_out && !(accepted.is_bare && is_required()))) {
    accepted = {.is_bare = false};
  } else if (phase_ == Phase::declined) {
    accepted = {};
  } else if (!front_end_wants_sandbox()) {
    if (!is_choice || accepted.is_bare || (!is_required() && !conflicts({}))) {
      accepted = {};
    } else if (!accepted.frozen && !is_required()) {
      accepted.frozen = front_end_layers();
    }
  } else if (!process_.remembers_opt_out) {
    const Offer whole{.is_on = true, .is_bare = false};
    if (!is_choice || !process_.ran_bare || !is_required() || !conflicts(whole)) accepted = whole;
  }
  if (std::exchange(process_.ran_bare, runs_bare()) != runs_bare()) process_.in_force.reset();
}

void HostSession::stop_server() {
  const std::optional<Server>& mcp = process_.server;
  if (mcp && !mcp->is_lost && !(mcp->is_first && mcp->failed)) process_.server.reset();
}

void HostSession::tend_server(bool after_managed_change) {
  if (machine_->enterprise.is_unreadable()) process_.server = Server{.is_lost = true};
  const bool is_first = !process_.terms_for_server;
  const bool confines = is_sandboxed();
  const Settings terms = as_terms(raised(settings_in(process_.accepted)), confines);
  if (std::optional<Settings> earlier = std::exchange(process_.terms_for_server, terms)) {
    // What the runtime tightens by itself is no news to a server.
    if (after_managed_change && confines) earlier = as_terms(raised(*earlier), true);
    if (earlier != terms) stop_server();
  }
  if (process_.server) return;
  Server& mcp = process_.server.emplace(Server{.is_first = is_first});
  if (!confines || !in_force().policy.is_on(Switch::mcp)) return;
  mcp.failed = !can_enforce();
  mcp.confinement = in_force();
}

}  // namespace sandcheck::real
