#pragma once

#include "model/vocabulary/links.hpp"
#include "model/vocabulary/places.hpp"
#include "scenarios/language/scenario.hpp"

namespace sandcheck {

/// The files, folders and links that stand for a scenario's paths, in the lab and on a test card alike.
class Fixtures {
 public:
  explicit Fixtures(const Scenario& scenario = {});

  /// Adds what a path leads to, and the folders above that. It is a file if it is named like one and holds
  /// nothing.
  void add(std::string_view path, bool is_folder = false);

  [[nodiscard]] const Places& places() const { return places_; }
  [[nodiscard]] const Links& links() const { return links_; }
  /// The full path of each file and folder, parents first, and whether it is a folder.
  [[nodiscard]] const std::map<std::string, bool, std::less<>>& all() const { return is_folder_; }

 private:
  void add_entries(const Settings* settings);
  void add_paths_of(const Step& step);

  Places places_;
  Links links_;
  std::map<std::string, bool, std::less<>> is_folder_;
};

}  // namespace sandcheck
