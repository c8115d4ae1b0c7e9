#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace sandcheck {

/// The symbolic links of a scenario, and the paths at which there is nothing. All paths are full paths.
class Links {
 public:
  struct Route {
    std::string end;
    std::vector<std::string> links;  ///< where each link on the way lies, in order
  };

  /// Throws BadInput, with no location, if the link makes a cycle or takes another's place.
  void add(std::string_view path, std::string target);

  void add_missing(std::string path) { missing_.push_back(std::move(path)); }
  /// Whether the path leads to, or below, one that is missing.
  [[nodiscard]] bool is_missing(std::string_view path) const;
  [[nodiscard]] const std::vector<std::string>& missing() const { return missing_; }

  /// Follows every link in `path`, as Linux does.
  [[nodiscard]] Route follow(std::string_view path) const;
  /// Where the last name of `path` lies: the links before it are followed, and it is not.
  [[nodiscard]] std::string place_of(std::string_view path) const;

  /// From where each link lies to its target as given.
  [[nodiscard]] const std::map<std::string, std::string, std::less<>>& all() const { return targets_; }

 private:
  std::map<std::string, std::string, std::less<>> targets_;
  std::vector<std::string> missing_;
};

}  // namespace sandcheck
