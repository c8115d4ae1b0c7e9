#pragma once

#include <boost/core/noncopyable.hpp>
#include <optional>
#include <string>
#include <vector>

#include "model/session/simulator.hpp"
#include "scenarios/language/scenario_reader.hpp"

namespace sandcheck::sim {

/// What came of one step.
struct Consequence {
  Line line;
  Answer answer;
  std::vector<std::string> changes;
  std::string because;
  Mark mark = Mark::documented;
};

/// Scenarios that are written and run a line at a time.
class Workbench : boost::noncopyable {
 public:
  /// `context` must outlive it.
  Workbench(const ParseContext& context, std::optional<Fault> fault);

  /// Takes a step, a header line or `scenario TITLE`. A line that is BadInput changes nothing.
  void take(const language::Words& words);
  /// Takes back the last line, and returns it.
  std::optional<std::string> undo();

  /// None if the last line was not a step.
  [[nodiscard]] const std::optional<Consequence>& last() const { return last_; }
  [[nodiscard]] const Scenario& scenario() const { return reader_->scenario(); }
  [[nodiscard]] const model::Simulator& simulator() const { return simulator_; }
  [[nodiscard]] bool is_empty() const { return lines_.empty(); }

  /// The lines so far, read as a file would be. Throws BadInput.
  [[nodiscard]] std::vector<Scenario> scenarios() const;
  /// The scenarios that have steps, each step with the model's outcome.
  [[nodiscard]] std::string text_with_outcomes() const;

 private:
  struct Typed {
    std::string text;
    std::uint32_t number;
    std::shared_ptr<const Step> load;  ///< keeps what the file held then, as it may be edited meanwhile
  };

  void run(language::Words words);
  void begin_scenario(std::string title);
  void reset_simulator();
  void replay();

  const ParseContext* context_;
  std::optional<Fault> fault_;
  language::LoadedFiles files_;
  std::vector<Typed> lines_;
  std::vector<Scenario> earlier_;
  std::optional<language::ScenarioReader> reader_;
  model::Simulator simulator_;
  std::optional<Consequence> last_;
};

}  // namespace sandcheck::sim
