#pragma once

#include <set>
#include <string>
#include <vector>

#include "sim/interactive/workbench.hpp"

namespace sandcheck::cli {

/// The interactive simulator's own commands, in front of a Workbench.
class Dialogue {
 public:
  explicit Dialogue(sim::Workbench& bench) : bench_(&bench) {}

  /// What to print for a line. Throws BadInput, and has then changed nothing.
  std::string answer(language::Words words);
  [[nodiscard]] bool has_ended() const { return has_ended_; }
  [[nodiscard]] std::vector<std::string> possible_lines() const;

 private:
  std::string take_line(const language::Words& words);
  std::string save(language::Words& words);

  sim::Workbench* bench_;
  std::set<std::string> saved_files_;
  bool has_ended_ = false;
};

}  // namespace sandcheck::cli
