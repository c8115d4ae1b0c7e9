#pragma once

#include <string>
#include <vector>

#include "reports/text/summary.hpp"

namespace sandcheck::reports {

/// Steps in order, each in the lane of its session.
struct Timeline {
  struct Step {
    std::string number;
    std::size_t lane = 0;
    std::string text;
    std::vector<std::string> outcomes;  ///< one for each heading
    Label label = Label::pass;
    std::string remark;
    std::vector<Fact> evidence;
  };

  std::vector<std::string> lanes;
  std::vector<std::string> outcome_headings;
  std::string remark_heading;
  std::vector<Step> steps;
  std::size_t omitted = 0;  ///< a very long scenario keeps only the steps around its first failure
};

/// The last step carries `ending`, which is how the witness counts.
Timeline timeline_of(const Witness& witness, Label ending);
Timeline timeline_of(const ScenarioResult& scenario);

}  // namespace sandcheck::reports
