#pragma once

#include <map>
#include <set>
#include <string>
#include <utility>

#include "model/vocabulary/links.hpp"
#include "model/vocabulary/places.hpp"
#include "scenarios/language/parse.hpp"
#include "scenarios/language/steps.hpp"

namespace sandcheck::language {

/// The files that `load` steps name. Each is read once.
class LoadedFiles {
 public:
  explicit LoadedFiles(const ParseContext& context) : context_(&context) {}

  /// Gives a `load` its file's contents, and leaves any other step alone.
  void fill(Step& step, const Words& words);
  /// Reads each file anew from now on, but for that of `kept`, if it is a `load`.
  void forget_all_but(const Step& kept);

 private:
  const ParseContext* context_;
  std::map<std::pair<Side, std::string>, std::shared_ptr<const Settings>> files_;
};

/// Builds one scenario from its lines, and refuses those that do not fit the ones before.
class ScenarioReader {
 public:
  ScenarioReader(std::string title, Location location, const Overrides& overrides, LoadedFiles& files);

  /// A header line or a step. One that is refused changes nothing.
  void read(Words& words);

  /// The scenario so far.
  [[nodiscard]] const Scenario& scenario() const { return scenario_; }
  [[nodiscard]] bool has_header() const { return header_ != Header{}; }

  /// Throws BadInput, with no location, if a path of the step runs into a cycle of links.
  void require_no_cycle(const Step& step) const;
  /// Makes the checks that need the whole scenario.
  Scenario finish() &&;

 private:
  void read_header(Words& words);
  void take_in(const Step& step);
  void follow_entries(const Settings* settings) const;

  const Overrides* overrides_;
  LoadedFiles* files_;
  Header header_;  ///< what the file itself says
  Scenario scenario_;
  std::optional<Places> places_;  ///< from the first link on
  Links links_;
  std::set<std::string> started_;
  std::map<std::pair<Side, List>, std::set<std::string>> entries_;
};

}  // namespace sandcheck::language
