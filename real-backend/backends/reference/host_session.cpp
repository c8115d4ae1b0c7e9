#include "real-backend/backends/reference/host_session.hpp"

#include <algorithm>

#include "model/vocabulary/address.hpp"

namespace sandcheck::real {

ManagedLayers HostSession::layers() const {
  ManagedLayers all = process_.floor;
  if (!runs_bare()) all.insert(all.end(), process_.loaded.begin(), process_.loaded.end());
  all.push_back(machine_->enterprise.settings());
  return all;
}

bool HostSession::is_required() const {
  return machine_->enterprise.requires_sandbox() || any_sets(process_.floor, Switch::sandbox, true);
}

bool HostSession::device_requires() const {
  return machine_->enterprise.is_undetermined() || (is_required() && machine_->enterprise.is_on_device());
}

bool HostSession::is_banned() const {
  return machine_->enterprise.is_undetermined() || any_sets(process_.floor, Switch::bypass, false) ||
         any_sets(front_end_layers(), Switch::bypass, false);
}

bool HostSession::is_sandboxed() const {
  return is_live() && phase_ != Phase::opted_out && phase_ != Phase::declined &&
         (process_.accepted.is_on || is_required());
}

bool HostSession::takes_host_for_broken() const {
  return has("host-check at-launch") ? process_.found_broken : !machine_->runner.finds_enforcer();
}

bool HostSession::declines() const {
  return would_decline() && (is_on() || is_required()) && !device_requires() && !(chosen_ && is_on());
}

Outcome HostSession::status() const {
  switch (phase_) {
    case Phase::absent: return Outcome::absent;
    case Phase::closed: return Outcome::closed;
    case Phase::blocked: return Outcome::blocked;
    case Phase::barred: return Outcome::sandboxed;
    case Phase::elsewhere: return Outcome::out_of_scope;
    case Phase::unavailable: return Outcome::unavailable;
    case Phase::opted_out:
    case Phase::declined:
    case Phase::running:
    case Phase::prompting: break;
  }
  if (is_sandboxed()) return Outcome::sandboxed;
  const bool shows_opt_out =
      phase_ == Phase::opted_out &&
      (has("opt-out-status tracked") || (is_required() && !rejects(*machine_->project_file.read())));
  return shows_opt_out || process_.left_at_prompt ? Outcome::opted_out : Outcome::unsandboxed;
}

Reply HostSession::perform(const Step& step) {
  Reply reply = take(step);
  settle();
  return reply;
}

Reply HostSession::take(const Step& step) {
  using enum Verb;
  const Verb verb = step.verb;
  if (is_typed(verb, phase_ == Phase::prompting)) notice_input();

  if (verb == Verb::status) return host_says(this->status());
  if (verb == prompt) return host_says(phase_ == Phase::prompting ? Outcome::open : Outcome::none);
  if (verb == history) return {Answer{Outcome::number, history_}};
  if (verb == Verb::detach) return this->detach();
  if (launches(verb) || verb == close || verb == end) return begin_or_end(step);
  return is_live() ? take_while_live(step) : host_says(Outcome::refused);
}

Reply HostSession::begin_or_end(const Step& step) {
  using enum Verb;
  const Verb verb = step.verb;
  const bool is_open = is_live() || phase_ == Phase::blocked;
  if (verb == start && phase_ == Phase::absent) {
    if (step.launch == Launch::cloud || step.launch == Launch::remote) return move_to(Phase::elsewhere);
    flag_ = step.launch;
    chosen_ = flag_ != Launch::plain;
    on_ = flag_ == Launch::sandbox;
    return launch(!chosen_);
  }
  if (verb == restart && (is_live() || (is_open && has("blocked-session restarts")))) return relaunch();
  if (verb == resume && phase_ == Phase::closed) return relaunch();
  if (verb == close && (is_open || phase_ == Phase::barred)) {
    flag_ = Launch::plain;
    return move_to(Phase::closed);
  }
  if (verb == end && phase_ != Phase::absent) {
    *this = HostSession(*machine_);
    return host_says(Outcome::ok);
  }
  return host_says(Outcome::refused);
}

Reply HostSession::take_while_live(const Step& step) {
  using enum Verb;
  const Verb verb = step.verb;
  if (verb == sandbox_on || verb == session_on) return switch_sandbox(true, verb == session_on);
  if (verb == sandbox_off || verb == session_off) return switch_sandbox(false, verb == session_off);
  if (verb == new_conversation) return start_conversation();
  if (verb == add_dir) return add_folder(step.text);
  if (verb == re_enable && phase_ == Phase::opted_out) {
    process_.left_at_prompt = process_.remembers_opt_out = false;
    return move_to(Phase::running);
  }
  if (verb == retry && phase_ == Phase::unavailable)
    return can_enforce() ? move_to(Phase::running) : host_says(Outcome::unavailable);
  if (!answers_prompt(verb) || phase_ != Phase::prompting) return host_says(Outcome::refused);
  if (verb == cancel) return move_to(Phase::running);
  return verb == Verb::allow_path ? this->allow_path()
                                  : bypass(verb == run_once ? Phase::running : Phase::opted_out);
}

Reply HostSession::move_to(Phase phase, Outcome outcome) {
  phase_ = phase;
  return host_says(outcome);
}

void HostSession::notice_input() {
  if (is_live() && has("blocked-session latched") && must_block()) phase_ = Phase::barred;
  if (phase_ == Phase::prompting && has("refused-command closes-prompt")) phase_ = Phase::running;
}

void HostSession::take_in_managed() {
  if (!is_live()) return;
  process_.in_force.reset();
  const Enterprise& enterprise = machine_->enterprise;
  if (phase_ == Phase::opted_out) {
    const bool is_revoked = is_banned() && has("ban-revokes-opt-out yes");
    const bool lasts =
        has("opt-out-status tracked") || (enterprise.requires_sandbox() && process_.remembers_opt_out);
    if (is_revoked || !lasts) phase_ = Phase::running;
  } else if (phase_ == Phase::running || phase_ == Phase::prompting) {
    phase_ = has("host-check at-launch") && declines() ? Phase::declined : Phase::running;
  } else if (phase_ == Phase::unavailable
                 ? !is_on() && !is_required()
                 : phase_ == Phase::declined &&
                       (device_requires() || (is_required() && !takes_host_for_broken()))) {
    phase_ = Phase::running;
  }
  const bool still_fails_closed = process_.knew_fail_closed && enterprise.is_unreadable() &&
                                  has("blocked-session latched") && has("rejected-managed dropped");
  settle(true);
  if (still_fails_closed && !can_start_sandbox()) phase_ = Phase::barred;
  notice_input();
  settle();
}

bool HostSession::rejects(const Settings& file) const {
  return has("rejected-user-file void") &&
         (file.is_malformed() || std::ranges::any_of(file.entries(List::allowed_hosts), is_rejected_host) ||
          std::ranges::any_of(file.entries(List::blocked_hosts), is_rejected_host));
}

std::shared_ptr<const Settings> HostSession::saved_settings() {
  const std::shared_ptr<const Settings> file = machine_->project_file.read();
  return rejects(*file) ? std::make_shared<const Settings>() : file;
}

void HostSession::save(const Step& edit) {
  machine_->project_file.reset(*saved_settings());
  machine_->project_file.edit(edit);
}

void HostSession::reload() {
  process_.held = saved_settings();
  process_.in_force.reset();
  process_.loaded.clear();
  if (has("managed-reload tightens") && !machine_->enterprise.is_unreadable())
    process_.loaded.push_back(machine_->enterprise.settings());
}

Reply HostSession::launch(bool follows_default) {
  process_ = {.found_broken = has("host-check at-launch") && !machine_->runner.finds_enforcer()};
  reload();
  if (has("managed-reload tightens")) process_.floor = {machine_->enterprise.settings()};
  if (follows_default) on_ = process_.held->is_on(Switch::sandbox);
  if (has("detached-process ended")) has_detached_shell_ = false;
  phase_ = Phase::running;
  make_offer();
  if (must_block()) return move_to(Phase::blocked, Outcome::blocked);
  return move_to(declines() ? Phase::declined : Phase::running);
}

Reply HostSession::relaunch() {
  if (!has("choice-on-restart kept")) chosen_ = has("choice-on-restart flag-kept") && flag_ != Launch::plain;
  if (chosen_ && has("choice-on-restart flag-kept")) on_ = flag_ == Launch::sandbox;
  return launch(!chosen_ && has("default-on-restart reread"));
}

Reply HostSession::switch_sandbox(bool on, bool for_session) {
  const bool required = is_required();
  if (on ? would_decline() : required && (has("off-when-required refused") || !may_bypass()))
    return host_says(Outcome::refused);
  if (for_session && !required && conflicts(process_.accepted)) return host_says(Outcome::refused);
  process_.left_at_prompt = false;
  if (for_session) process_.own_switch = on;
  if (for_session || (required && !on)) {
    process_.remembers_opt_out = !on;
    process_.accepted.is_on = on;
    process_.in_force.reset();
    return move_to(required && !on ? Phase::opted_out : Phase::running);
  }
  return switch_with_default(on, required);
}

Reply HostSession::switch_with_default(bool on, bool required) {
  const bool is_turned_down = on && !required && process_.remembers_opt_out && conflicts({.is_bare = false});
  if (!is_turned_down && (!required || phase_ == Phase::opted_out)) process_.remembers_opt_out = false;
  if (!required || !has("command-scope saved-unless-required")) {
    switch_for_good(on);
    if (!is_turned_down) process_.accepted = {.is_on = on, .is_bare = !on};
    process_.in_force.reset();
  }
  if ((on && has("command-reloads yes")) || (!required && has("command-reloads unless-required"))) reload();
  return move_to(is_turned_down && phase_ == Phase::opted_out ? phase_ : Phase::running);
}

void HostSession::switch_for_good(bool on) {
  on_ = on;
  process_.own_switch.reset();
  chosen_ = has("command-scope session");
  if (chosen_) return;
  save(steps::set(Side::project, Switch::sandbox, on));
  if (!std::exchange(process_.has_saved, true)) stop_server();
}

Reply HostSession::start_conversation() {
  if (process_.server && !process_.server->is_lost) process_.server.reset();
  process_.terms_for_server.reset();
  process_.folders.clear();
  process_.own_switch.reset();
  process_.accepted = {};
  process_.ran_bare = false;
  process_.in_force.reset();
  process_.left_at_prompt = process_.remembers_opt_out = false;
  if (has("managed-reload tightens")) process_.floor = {machine_->enterprise.settings()};
  history_ = 0;
  return move_to(declines() && !must_block() ? Phase::declined : Phase::running);
}

Reply HostSession::add_folder(const std::string& text) {
  const Stage& stage = *machine_->stage;
  const std::string path = stage.links().follow(stage.places().full_path(text)).end;
  if (stage.links().is_missing(path) || is_named_like_a_file(path)) return host_says(Outcome::refused);
  process_.folders.push_back(has("linked-grant followed") ? path : text);
  process_.in_force.reset();
  return move_to(phase_ == Phase::prompting ? Phase::running : phase_);
}

Reply HostSession::detach() {
  if (phase_ == Phase::barred) return move_to(Phase::blocked, Outcome::refused);
  if (!is_live() || must_block()) return host_says(Outcome::refused);
  if (is_sandboxed() && !answers_itself()) return host_says(Outcome::refused);
  has_detached_shell_ = true;
  return host_says(Outcome::ok);
}

}  // namespace sandcheck::real
