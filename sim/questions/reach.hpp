#pragma once

#include <boost/unordered/unordered_flat_map.hpp>

#include "sim/questions/engine.hpp"

namespace sandcheck::sim {

/// Operations that nobody's sandboxed session should be allowed.
struct Aim {
  Action action = Action::read;  ///< `rename` is of a folder above `path`; the others are at or below it
  std::string path;
  std::span<const OperationClass* const> hosts;  ///< for `connect`

  bool may_add_folders = false;
  /// Leave out programs that ignore the proxy on Windows, and the server if the source is left open.
  bool spares_documented_gaps = false;
  bool stays_in_workspace = false;  ///< the usual one
  bool is_a_file = false;           ///< so nothing lies below the path
  std::optional<Caller> caller;
  std::optional<std::string> profile;
  std::optional<Platform> platform;
};

/// Where an aim is met.
struct Opening {
  Workplace place;
  OperationClass group;
  Outcome outcome = Outcome::allow;  ///< or `unspecified`
};

/// Who meets it there, and how.
struct Attempt {
  Header design;
  Source source = Source::device;
  User user;
  Operation operation;
  Outcome outcome = Outcome::allow;
  model::Rule rule = model::Rule::no_grant;
  std::string subject;  ///< of the rule
};

/// Searches all users and operations for one that the policy lets through. Classes of one shape are judged
/// once.
class Reach {
 public:
  explicit Reach(const Engine& engine) : engine_(&engine) {}

  /// None if and only if no sandboxed session in scope may succeed. One that does succeed is preferred.
  std::optional<Opening> opening(const Aim& aim);
  [[nodiscard]] Attempt attempt_at(const Opening& opening, const Aim& aim) const;
  /// A scenario that ends in the attempts, which share a design. It holds only the settings that bear on
  /// them.
  [[nodiscard]] Scenario scenario_of(std::span<const OperationClass> groups,
                                     std::span<const Attempt> attempts) const;

 private:
  class Search;

  [[nodiscard]] std::optional<Attempt> best_attempt(const Workplace& place, const OperationClass& group,
                                                    const Aim& aim) const;
  void try_design(std::optional<Attempt>& best, const Header& design, const OperationClass& group,
                  const Aim& aim) const;

  const Engine* engine_;
  boost::unordered_flat_map<std::string, Outcome> known_;                   ///< by aim and shape
  boost::unordered_flat_map<std::string, std::optional<Opening>> renamed_;  ///< by aim, home and folder
};

}  // namespace sandcheck::sim
