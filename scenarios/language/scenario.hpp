#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <functional>
#include "model/profiles/profiles.hpp"
#include "model/vocabulary/bad_input.hpp"
#include "model/vocabulary/header.hpp"
#include "model/vocabulary/outcome.hpp"
#include "model/vocabulary/step.hpp"

namespace sandcheck {

/// What `--settings` and `--managed` put in place before the first step. Null where none was given.
struct Preload {
  std::shared_ptr<const Settings> project;
  std::shared_ptr<const Settings> managed;  ///< several files are already merged
  std::optional<Source> source;             ///< of those, if it is known

  /// Empty where none was given.
  [[nodiscard]] const Settings& settings(Side side) const;
  /// The steps that put them in place.
  [[nodiscard]] std::vector<Step> loads() const;
};

/// What the command line says about every scenario or universe that it names.
struct Overrides {
  Header header;
  Preload preload;
};

struct Line {
  Step step;
  std::optional<Answer> expected;
  std::uint32_t number = 0;  ///< in the scenario's file; 0 if it has none
};

struct Scenario {
  std::string title;
  Header header;
  Preload preload;
  std::vector<Line> lines;
  Location location;

  void append(std::span<const Step> steps) {
    for (const Step& step : steps) lines.push_back({step});
  }
};

Scenario with_value(Scenario scenario, OptionValue value);

/// Visits each line, with the preloaded settings and `load` steps spelt out as plain edits.
void for_each_plain_line(const Scenario& scenario, const std::function<void(const Line&)>& visit);

}  // namespace sandcheck
