#pragma once

#include <boost/container_hash/hash.hpp>
#include <boost/core/noncopyable.hpp>
#include <span>
#include <unordered_set>

#include "model/policy/policy.hpp"
#include "model/session/state.hpp"

namespace sandcheck::model {

/// Owns each distinct set of settings once, so that a state is a few words that compare and copy at no cost.
class Catalog : boost::noncopyable {
 public:
  explicit Catalog(const Header& header) : site_(header), none_(intern({})) {}

  [[nodiscard]] const Site& site() const { return site_; }
  [[nodiscard]] const Settings* none() const { return none_; }
  [[nodiscard]] Shared initial() const { return {.saved = none_, .managed = none_}; }

  /// The shared state after a `project`, `managed`, `host` or `link` step.
  Shared after(Shared shared, const Step& step);

  /// How many settings and list entries it holds.
  [[nodiscard]] std::size_t weight() const { return weight_; }
  void keep_only(std::span<const Settings* const> in_use);

 private:
  const Settings* intern(Settings settings);
  Shared after_project_edit(Shared shared, const Step& step);

  Site site_;
  std::unordered_set<Settings, boost::hash<Settings>> settings_;
  std::size_t weight_ = 0;
  const Settings* none_;
};

/// One side's settings as a file would have them, the project's default included.
Settings settings_of(const Shared& shared, Side side);

}  // namespace sandcheck::model
