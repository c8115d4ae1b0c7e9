#include "real-backend/backends/reference/reference_host.hpp"

#include <map>

#include "real-backend/backends/reference/host_session.hpp"

namespace sandcheck::real {
namespace {

class ReferenceHost final : public SystemUnderTest {
 public:
  ReferenceHost(Stage& stage, std::unique_ptr<Enforcer> enforcer)
      : machine_{CommandRunner(stage, std::move(enforcer)),
                 StoredSettings(stage.private_folder() + "/settings.json", Side::project),
                 Enterprise(stage.private_folder() + "/managed-settings.json"), &stage} {}

  void begin(const Header& header, const Preload& preload) override {
    sessions_.clear();
    machine_.options = options_of(header);
    machine_.project_file.reset(preload.settings(Side::project));
    machine_.enterprise.reset(preload.settings(Side::managed), machine_.options);
    if (preload.source) machine_.enterprise.edit(steps::source(*preload.source));
    change_host(HostState::ok);
  }

  Reply perform(const Step& step) override {
    if (names_session(step.verb)) return session_of(step).perform(step);
    if (step.verb == Verb::show_default)
      return host_says(machine_.project_file.read()->is_on(Switch::sandbox) ? Outcome::on : Outcome::off);
    if (step.verb == Verb::set_host) change_host(step.host);
    if (edits_settings(step.verb) && step.side == Side::project) machine_.project_file.edit(step);
    if (edits_settings(step.verb) && step.side == Side::managed) {
      machine_.enterprise.edit(step);
      for (auto& [name, session] : sessions_) session.take_in_managed();
    }
    return host_says(Outcome::ok);
  }

  Reply operate(const Step& step, const ProbeCommand& command) override {
    return session_of(step).operate(step.operation, command);
  }

 private:
  HostSession& session_of(const Step& step) {
    return sessions_.try_emplace(step.session, machine_).first->second;
  }

  void change_host(HostState state) {
    machine_.runner.install_enforcer(state != HostState::broken);
    machine_.can_deny_paths = state != HostState::no_deny;
  }

  Machine machine_;
  std::map<std::string, HostSession> sessions_;
};

}  // namespace

std::unique_ptr<SystemUnderTest> reference_host(Stage& stage, std::unique_ptr<Enforcer> enforcer) {
  return std::make_unique<ReferenceHost>(stage, std::move(enforcer));
}

}  // namespace sandcheck::real
