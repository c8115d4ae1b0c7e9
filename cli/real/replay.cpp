#include "cli/output.hpp"
#include "cli/real/backend_flags.hpp"

namespace sandcheck::cli {
namespace {

class ReplayCommand final : public Command {
 public:
  void declare(Flags& flags) override {
    flags.texts("files", "FILE|DIR", paths_, "Scenario files, or folders of them");
    inputs_.declare(flags);
    backend_.declare_for_replay(flags);
    output_.declare_for_runs(flags);
  }

  Exit run() override {
    if (paths_.empty()) {
      throw BadInput({}, "`replay` needs a scenario file or folder", "`sandcheck verify` generates its own");
    }
    const std::optional<std::string> implemented = backend_.backend().profile;
    Inputs inputs = inputs_.read();

    std::vector<Scenario> scenarios = read_scenarios(paths_, inputs.overrides, &inputs.notes);
    for (Scenario& scenario : scenarios) {
      if (!scenario.header.profile) scenario.header.profile = implemented;
    }
    output_.prepare();
    warn(inputs.notes);
    return output_.deliver(
        Findings{.run = backend_.replay(output_.take_shard(std::move(scenarios)), output_.progress())});
  }

 private:
  std::vector<std::string> paths_;
  InputFlags inputs_;
  BackendFlags backend_;
  OutputFlags output_;
};

}  // namespace

std::unique_ptr<Command> replay_command() { return std::make_unique<ReplayCommand>(); }

}  // namespace sandcheck::cli
