#pragma once

#include <boost/container_hash/hash.hpp>
#include <boost/core/noncopyable.hpp>
#include <boost/unordered/unordered_flat_map.hpp>

#include <deque>
#include <map>
#include <span>
#include <unordered_set>

#include "model/policy/policy.hpp"
#include "model/session/state.hpp"

namespace sandcheck::model {

/// Owns each distinct set of settings once, so that a state is a few words that compare and copy at no cost.
class Catalog : boost::noncopyable {
 public:
  explicit Catalog(const Header& header) : site_(header), none_(intern(Settings())) {}

  [[nodiscard]] const Site& site() const { return site_; }
  [[nodiscard]] const Settings* none() const { return none_; }
  [[nodiscard]] Shared initial() const { return {.saved = none_, .managed = none_, .binding = none_}; }

  /// The shared state after a `project`, `managed`, `host` or `link` step.
  Shared after(Shared shared, const Step& step);

  const Settings* intern(Settings settings);
  const Memory* intern(const Memory& memory);
  const Request* request_for(const Operation& operation);

  // These remember their answers. Null counts as no settings.

  /// The saved policy that a session gets: `none` from a void file.
  const Settings* as_read(const Settings* saved);
  const Settings* strictest_of(const Settings* left, const Settings* right);
  /// `held`, and the read/write entries of `added`.
  const Settings* with_folders(const Settings* held, const Settings* added);
  const Settings* without_requirement(const Settings* managed);
  /// What is left of the user's settings when the front end has the sandbox off.
  const Settings* bare();
  /// Both sides as one set of settings, in which all is set but `sandbox` and `fail-closed`.
  const Settings* under(const Settings* user, const Settings* managed);
  /// Of such settings, what bears on an MCP server's sandbox.
  const Settings* for_servers(const Settings* merged);
  /// Less the switches that only say who is confined.
  const Settings* for_verdicts(const Settings* settings);
  const Settings* delivered(const Shared& shared);

  // The two sides of a session's policy.
  const Settings* own_settings(const Session& session);
  const Settings* managed_over(const Shared& shared, const Session& session);

  /// How many settings and list entries it holds.
  [[nodiscard]] std::size_t weight() const { return weight_; }
  void keep_only(const Shared& shared, std::span<const Session> sessions);

 private:
  enum class Derivation : std::uint8_t {
    as_read,
    strictest,
    with_folders,
    from_server,
    binding,
    provisional,
    optional,
    bare,
    under,
    for_servers,
    for_verdicts
  };

  struct Derived {
    Derivation how;
    const Settings* left;
    const Settings* right;

    bool operator==(const Derived&) const = default;
    friend std::size_t hash_value(const Derived& key) {
      return hash_of(index_of(key.how), {key.left, key.right});
    }
  };

  template <class Make>
  const Settings* derived(Derivation how, const Settings* left, const Settings* right, const Make& make);
  Shared edited(Shared shared, const Step& step);
  Shared after_project_edit(Shared shared, const Step& step);

  Site site_;
  std::unordered_set<Settings, boost::hash<Settings>> settings_;
  std::unordered_set<Memory, boost::hash<Memory>> memories_;
  std::deque<Request> requests_;
  std::map<Operation, const Request*> requests_by_operation_;
  boost::unordered_flat_map<Derived, const Settings*> derived_;
  std::size_t weight_ = 0;
  const Settings* none_;
};

/// One side's settings as a file would have them, the project's default included.
Settings settings_of(const Shared& shared, Side side);

}  // namespace sandcheck::model
