#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "scenarios/language/fixtures.hpp"

namespace sandcheck::reports {

/// The files of one test card. Each path of its scenario has a stand-in below a folder of the card's own, so
/// no real file is touched and each card starts as a new project.
class StandIns {
 public:
  StandIns(const Scenario& scenario, std::string id);

  /// False for the places that Copilot grants by their real names, such as `/tmp`.
  [[nodiscard]] bool can_stand_in(std::string_view path) const;
  /// The stand-in, as it is typed into a setting.
  [[nodiscard]] std::string setting(std::string_view path) const;
  /// The stand-in, as a word of a command.
  [[nodiscard]] std::string argument(std::string_view path) const;
  /// The same for a file; for a folder, the marker file in it.
  [[nodiscard]] std::string marker_argument(std::string_view path) const;

  [[nodiscard]] const Places& places() const { return fixtures_.places(); }
  /// The commands of the fixture script that make these files.
  [[nodiscard]] std::string script() const;

 private:
  [[nodiscard]] std::string end_of(std::string_view path) const;
  [[nodiscard]] std::string below_root(std::string_view full_path) const;

  std::string id_;
  Fixtures fixtures_;
  std::vector<std::string> real_places_;
};

}  // namespace sandcheck::reports
