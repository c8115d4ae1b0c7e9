#include "cli/generate.hpp"

#include <limits>
#include <random>

#include "cli/output.hpp"
#include "cli/search.hpp"
#include "scenarios/text/limits.hpp"

namespace sandcheck::cli {

void CoverFlags::declare(Flags& flags) {
  constexpr std::uint64_t most_scenarios = 100'000;
  flags.choice("--cover", cover_, "What the scenarios cover (default transitions)");
  flags.number("--seed", seed_, 0, std::numeric_limits<std::uint64_t>::max(),
               "The seed of --cover random (default: a new one)");
  flags.number("--count", count_, 1, most_scenarios, "How many scenarios --cover random draws (default 100)");
  flags.toggle("--minimal", minimal_, "Few short scenarios that still take every row and catch every fault");
}

sim::GenerateOptions CoverFlags::read() const {
  sim::GenerateOptions options{.cover = cover_.value_or(sim::Cover::transitions), .minimal = minimal_};
  if (options.cover != sim::Cover::random && count_) {
    throw BadInput({"--count"}, "it applies only to random scenarios",
                   "add --cover random, or use --minimal");
  }
  if (minimal_ && options.cover != sim::Cover::transitions) {
    throw BadInput({"--minimal"}, "it covers the rows of the transition table", "leave out --cover");
  }
  options.seed = seed_ ? *seed_ : std::random_device()();
  options.count = count_.value_or(options.count);
  return options;
}

namespace {

class GenerateCommand : public Command {
 public:
  void declare(Flags& flags) override {
    universes_.declare(flags);
    cover_.declare(flags);
    flags.toggle("--by-hand", by_hand_, "Use only steps that a person can stage in the product");
    flags.choice("--fault", fault_, "Shrink each random scenario that exposes this known-bad design");
    flags.number("--sessions", sessions_, 1, limits::sessions.most, "With 1, no second session watches");
    jobs_.declare(flags);
    output_.declare(flags);
  }

  Exit run() override {
    Inputs inputs = universes_.read_inputs();
    std::vector<Universe> universes = universes_.read(inputs);
    universes_.add_for_suite(universes, inputs);
    for (Universe& universe : universes)
      universe.sessions = static_cast<unsigned>(sessions_.value_or(universe.sessions));
    sim::GenerateOptions options = cover_.read();
    if (fault_ && options.cover != sim::Cover::random) {
      throw BadInput({"--fault"}, "it applies only to random scenarios",
                     "add --cover random, or run the suite with `sim --fault`");
    }
    options.by_hand = by_hand_;
    options.fault = fault_;
    options.jobs = jobs_.count();
    output_.prepare();
    warn(inputs.notes);
    return output_.deliver(sim::generate(universes, options));
  }

 private:
  UniverseFlags universes_;
  CoverFlags cover_;
  bool by_hand_ = false;
  std::optional<Fault> fault_;
  std::optional<std::uint64_t> sessions_;
  JobsFlag jobs_;
  SuiteFlags output_;
};

}  // namespace

std::unique_ptr<Command> generate_command() { return std::make_unique<GenerateCommand>(); }

}  // namespace sandcheck::cli
