#include "cli/output.hpp"
#include "cli/search.hpp"

namespace sandcheck::cli {
namespace {

class CheckCommand : public Command {
 public:
  void declare(Flags& flags) override {
    universes_.declare(flags);
    search_.declare(flags);
    jobs_.declare(flags);
    output_.declare(flags);
  }

  Exit run() override {
    Notes notes;
    const std::vector<Universe> universes = universes_.read(notes);
    const sim::CheckOptions options = search_.read(jobs_.count(), output_.progress());
    output_.prepare();
    sim::CheckResult result = sim::check(universes, options);
    result.notes.insert(result.notes.begin(), notes.begin(), notes.end());
    return output_.deliver(std::move(result));
  }

 private:
  UniverseFlags universes_;
  SearchFlags search_;
  JobsFlag jobs_;
  OutputFlags output_;
};

}  // namespace

std::unique_ptr<Command> check_command() { return std::make_unique<CheckCommand>(); }

}  // namespace sandcheck::cli
