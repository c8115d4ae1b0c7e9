#include <fmt/format.h>
#include <unistd.h>

#include <cstdio>
#include <utility>

#include "cli/inputs.hpp"
#include "cli/output.hpp"
#include "cli/sim_terminal.hpp"
#include "reports/text/text.hpp"
#include "scenarios/text/text_file.hpp"
#include "sim/explore/simulate.hpp"

namespace sandcheck::cli {
namespace {

class SimulateCommand : public Command {
 public:
  void declare(Flags& flags) override {
    flags.texts("paths", "FILE|DIR", paths_, "Scenario files, or folders of them; none for the simulator");
    inputs_.declare(flags);
    flags.choice("--fault", fault_, "Run on a known-bad design");
    flags.toggle("--score", score_, "Also say which of the known-bad designs these scenarios catch");
    jobs_.declare(flags);
    output_.declare_for_runs(flags);
  }

  Exit run() override {
    Inputs inputs = inputs_.read();
    output_.prepare();
    if (!paths_.empty()) {
      std::vector<Scenario> scenarios = read_scenarios(paths_, inputs.overrides, &inputs.notes);
      return deliver(std::move(scenarios), std::move(inputs.notes));
    }
    warn(std::exchange(inputs.notes, {}));
    const ParseContext context{std::string(standard_input_name), inputs.overrides, &inputs.notes};
    sim::Workbench bench(context, fault_);
    Dialogue dialogue(bench);
    if (::isatty(STDIN_FILENO) == 0) return run_piped(bench, dialogue, inputs.notes);
    converse_on_terminal(dialogue, inputs.notes);
    return output_.any() || score_ ? deliver(bench.scenarios(), {}) : Exit::held;
  }

 private:
  Exit deliver(std::vector<Scenario> all, Notes notes) {
    const std::vector<Scenario> scenarios = output_.take_shard(std::move(all));
    RunResult run = sim::simulate(scenarios, fault_, jobs_.count());
    run.notes = std::move(notes);
    return output_.deliver(Findings{
        .faults = score_ ? std::optional(sim::fault_score(scenarios)) : std::nullopt, .run = std::move(run)});
  }

  /// Answers each line as on a terminal, then judges the steps as a scenario file.
  Exit run_piped(const sim::Workbench& bench, Dialogue& dialogue, Notes& notes) {
    constexpr std::size_t most_slips = 20;
    std::size_t slips = 0;
    bool has_answered = false;
    language::for_each_line(
        read_standard_input(), std::string(standard_input_name), [&](language::Words& words) {
          if (dialogue.has_ended()) return;
          try {
            const std::string answer = dialogue.answer(words);
            if (!output_.json()) print(fmt::format("sim> {}\n{}", reports::printable(words.rest()), answer));
            has_answered = true;
          } catch (const BadInput& error) {
            if (++slips == most_slips) throw;
            std::fflush(stdout);
            std::fputs(fmt::format("sandcheck: {}\n", reports::printable(error.what())).c_str(), stderr);
          }
        });
    if (slips > 0) return Exit::bad_input;
    if (has_answered && bench.is_empty()) {
      warn({"no step was run"});
      return Exit::no_verdict;
    }
    std::vector<Scenario> scenarios = bench.scenarios();
    if (!output_.json()) print("\n");
    return deliver(std::move(scenarios), std::move(notes));
  }

  std::vector<std::string> paths_;
  InputFlags inputs_;
  std::optional<Fault> fault_;
  bool score_ = false;
  JobsFlag jobs_;
  OutputFlags output_;
};

}  // namespace

std::unique_ptr<Command> sim_command() { return std::make_unique<SimulateCommand>(); }

}  // namespace sandcheck::cli
