#pragma once

#include <array>
#include <memory>
#include <string>
#include <vector>

#include "model/policy/rule.hpp"
#include "model/profiles/profiles.hpp"
#include "model/vocabulary/links.hpp"
#include "model/vocabulary/places.hpp"

namespace sandcheck::model {

SANDCHECK_WORDS(Level, denied, readable, writable)

/// An entry of a path list, or an automatic grant.
struct PathRule {
  Rule rule = Rule::denied_entry;
  Level level = Level::denied;
  Side side = Side::project;  ///< whose entry it is
  std::string text;           ///< as written
  std::string path;           ///< the full path that it covers
  std::string target;         ///< where that leads, for a grant whose links are followed; else empty

  [[nodiscard]] bool is_entry() const { return model::is_entry(rule); }
  [[nodiscard]] const std::string& end() const { return target.empty() ? path : target; }
};

using PathRules = std::vector<PathRule>;

/// What stays fixed while sessions run.
class Site {
 public:
  explicit Site(const Header& header = {});

  void add_link(std::string_view path, std::string_view target);
  void add_missing(std::string_view path);

  /// Adds the grant of a path as written, unless nothing is there.
  void grant(PathRules& grants, Rule rule, Level level, std::string_view text) const;
  /// Those that do not depend on the workspace. There are many, so all policies share them.
  [[nodiscard]] const std::shared_ptr<const PathRules>& fixed_grants(bool with_tools) const {
    return fixed_grants_[with_tools ? 1 : 0];
  }

  Options options;
  Places places;
  Links links;

 private:
  void work_out_fixed_grants();

  std::array<std::shared_ptr<const PathRules>, 2> fixed_grants_;
};

}  // namespace sandcheck::model
