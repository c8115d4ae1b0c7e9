#include "cli/output.hpp"
#include "cli/search.hpp"
#include "sim/questions/what_if.hpp"

namespace sandcheck::cli {
namespace {

class CheckCommand : public Command {
 public:
  void declare(Flags& flags) override {
    universes_.declare(flags);
    search_.declare(flags);
    flags.toggle("--assumptions", assumptions_,
                 "Say what depends on each assumed option, and how to settle it");
    jobs_.declare(flags);
    output_.declare(flags);
  }

  Exit run() override {
    Inputs inputs = universes_.read_inputs();
    const std::vector<Universe> universes = universes_.read(inputs);
    const sim::CheckOptions options = search_.read(jobs_.count(), output_.progress());
    output_.prepare();
    CheckResult result = check_with_notes(universes, options, inputs);
    if (assumptions_) result.assumptions = sim::assumptions_of(universes, options, result);
    return output_.deliver(Findings{.check = std::move(result)});
  }

 private:
  UniverseFlags universes_;
  SearchFlags search_;
  bool assumptions_ = false;
  JobsFlag jobs_;
  OutputFlags output_;
};

}  // namespace

std::unique_ptr<Command> check_command() { return std::make_unique<CheckCommand>(); }

}  // namespace sandcheck::cli
