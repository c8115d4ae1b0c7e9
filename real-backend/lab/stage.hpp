#pragma once

#include <string>
#include <vector>

#include "real-backend/lab/fixture_tree.hpp"
#include "real-backend/lab/lab.hpp"
#include "real-backend/probe/command.hpp"
#include "scenarios/language/fixtures.hpp"

namespace sandcheck::real {

/// One worker's part of the lab: the paths of its present scenario, re-rooted below a folder of its own.
class Stage {
 public:
  Stage(Lab& lab, unsigned number);

  /// Makes every path and link that the scenario names. Fixtures of earlier scenarios stay, untouched,
  /// unless `from_scratch`.
  void set_for(const Scenario& scenario, bool from_scratch);

  [[nodiscard]] Lab& lab() const { return *lab_; }
  [[nodiscard]] unsigned number() const { return number_; }
  [[nodiscard]] const Places& places() const { return fixtures_.places(); }
  [[nodiscard]] const Links& links() const { return fixtures_.links(); }
  /// Those of the present scenario, for a system that must set up their callers beforehand.
  [[nodiscard]] const std::vector<Operation>& operations() const { return operations_; }
  [[nodiscard]] const FixtureTree& tree() const { return tree_; }
  [[nodiscard]] FixtureTree& tree() { return tree_; }

  /// Where a full path of the scenario really is.
  [[nodiscard]] std::string real_path(std::string_view full_path) const { return tree_.real_path(full_path); }

  /// For the system under test to keep its own files in. No path of a scenario leads here.
  [[nodiscard]] const std::string& private_folder() const { return private_folder_; }

  /// What the user's own shell would have: PATH, HOME, trust in the lab's CA, the ambient `GH_TOKEN` and the
  /// ambient credential helper.
  [[nodiscard]] const Environment& ambient_environment() const { return environment_; }

  /// The probe program and its arguments.
  [[nodiscard]] std::vector<std::string> command_line(const ProbeCommand& command) const;

 private:
  Lab* lab_;
  unsigned number_;
  std::string private_folder_;
  FixtureTree tree_;
  Fixtures fixtures_;
  std::vector<Operation> operations_;
  Environment environment_;
};

}  // namespace sandcheck::real
