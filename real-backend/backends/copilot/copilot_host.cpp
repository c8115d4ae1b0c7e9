#include "real-backend/backends/copilot/copilot_host.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/trim.hpp>

#include "real-backend/backends/copilot/obstacles.hpp"
#include "real-backend/backends/copilot/window.hpp"
#include "real-backend/backends/reference/enforcers/mxc.hpp"
#include "real-backend/lab/real_entries.hpp"
#include "scenarios/settings/settings_file.hpp"

namespace sandcheck::real {
namespace {

class CopilotHost final : public SystemUnderTest {
 public:
  CopilotHost(Stage& stage, const std::string& copilot)
      : stage_(&stage), workstation_(stage, copilot, model_.base_url()) {}

  void begin(const Header& header, const Preload& preload) override {
    if (profile_of(header).product != Product::cli) {
      throw CannotStage(
          "this is Copilot CLI, not the app; --profile cli holds it to the scenario all the same");
    }
    workstation_.reset();
    managed_ = {};
    floors_.clear();
    undetermined_ = false;
    for (const Step& step : preload.loads()) edit_settings(step);
  }

  Reply perform(const Step& step) override {
    require_stageable(step);
    if (names_session(step.verb)) {
      Reply reply = session_step(step);
      if (reply.answer != Answer{Outcome::refused}) note_floor(step);
      return reply;
    }
    if (step.verb == Verb::show_default) {
      return copilot_says(workstation_.saved_settings().is_on(Switch::sandbox) ? Outcome::on : Outcome::off);
    }
    if (edits_settings(step.verb)) edit_settings(step);
    if (step.verb == Verb::set_host) workstation_.set_bubblewrap(step.host == HostState::ok);
    return copilot_says(Outcome::ok);
  }

  Reply operate(const Step& step, const ProbeCommand& command) override {
    require_stageable(step);
    const auto found = windows_.find(step.session);
    if (found == windows_.end()) return copilot_says(Outcome::refused);
    return found->second.operate(step.operation.caller, command);
  }

  void finish() override { windows_.clear(); }

 private:
  void require_stageable(const Step& step) const {
    if (const auto obstacle = copilot_obstacle(step, stage_->places())) throw CannotStage(*obstacle);
  }

  /// Copilot's policy is undetermined while it cannot read the file.
  [[nodiscard]] std::string managed_file() const {
    if (undetermined_) return "{ unreadable";
    return managed_ == Settings() ? "" : settings_json(managed_, Side::managed);
  }

  [[nodiscard]] Settings managed_as_found() const {
    Settings found = managed_;
    if (undetermined_) found.set_malformed(true);
    return found;
  }

  /// Out of its offline mode and with no account, Copilot reads the managed file many times a second.
  void require_steady_policy() const {
    constexpr std::string_view cause = "`via builtin connect` needs Copilot out of its offline mode, and";
    if (managed_.get(Switch::fail_closed).value_or(false)) {
      throw CannotStage(fmt::format(
          "{} under `fail-closed` it then tests its sandbox for ever, unless it has an account", cause));
    }
    for (const auto& [name, floor] : floors_) {
      if (!loosens(floor, managed_as_found())) continue;
      throw CannotStage(fmt::format(
          "{} it then wavers between the managed settings that {} began with and looser ones", cause, name));
    }
  }

  void edit_settings(const Step& step) {
    const Step edit = with_real_entries(step, *stage_);
    if (edit.side == Side::project) {
      Settings saved = workstation_.saved_settings();
      apply_edit(saved, edit);
      workstation_.save_settings(saved);
      return;
    }
    apply_edit(managed_, edit);
    if (edit.verb == Verb::undetermined) undetermined_ = true;
    if (edit.verb == Verb::resolved || edit.verb == Verb::clear) undetermined_ = false;
    if (!workstation_.is_in_offline_mode()) require_steady_policy();
    workstation_.write_managed_file(managed_file());
    for (auto& [name, window] : windows_) window.take_in_managed_file();
  }

  void note_floor(const Step& step) {
    if (launches(step.verb) || step.verb == Verb::new_conversation)
      floors_[step.session] = managed_as_found();
    if (step.verb == Verb::close || step.verb == Verb::end) floors_.erase(step.session);
  }

  Reply session_step(const Step& step) {
    const auto found = windows_.find(step.session);
    if (found == windows_.end()) {
      if (step.verb != Verb::start) return Window::without_process(step.verb, Outcome::absent);
      return windows_.try_emplace(step.session, *stage_, workstation_, model_)
          .first->second.launch(step.launch);
    }
    if (step.verb != Verb::end) return found->second.perform(step);
    windows_.erase(found);
    return copilot_says(Outcome::ok);
  }

  Stage* stage_;
  ModelServer model_;
  Workstation workstation_;
  std::map<std::string, Window> windows_;
  std::map<std::string, Settings> floors_;  ///< the managed settings that each open conversation began with
  Settings managed_;
  bool undetermined_ = false;
};

}  // namespace

std::unique_ptr<SystemUnderTest> copilot_host(Stage& stage, const std::string& copilot) {
  return std::make_unique<CopilotHost>(stage, copilot);
}

std::string try_copilot(Stage& stage, const std::string& copilot) {
  require_mxc_network();
  stage.set_for({}, true);
  const Workstation workstation(stage, copilot, {});
  // This also unpacks Copilot into the cache that the workers share.
  const Finished finished = run_program(workstation.command({"--version"}), std::chrono::minutes(2));
  constexpr std::string_view opening = "GitHub Copilot CLI ";
  const std::size_t place = finished.output.find(opening);
  if (finished.status != 0 || place == std::string::npos) {
    throw Trouble(fmt::format("`{} --version` does not answer as Copilot CLI does", copilot),
                  finished.output);
  }
  // Only a run that ends by itself leaves its compiled code for the sessions.
  run_program(workstation.command({"help"}), std::chrono::minutes(2));
  const std::string rest = finished.output.substr(place + opening.size());
  return boost::trim_right_copy_if(rest.substr(0, rest.find_first_of(" \n")), boost::is_any_of("."));
}

}  // namespace sandcheck::real
