#pragma once

#include "model/policy/partition.hpp"
#include "sim/questions/scope.hpp"

namespace sandcheck::sim {

using model::OperationClass;

/// Where a user works.
struct Workplace {
  explicit Workplace(Header stated) : header(std::move(stated)), places(header) {}

  Header header;  ///< it names no profile, unless the question does
  Places places;
};

/// What a user does to the files: edits of their own settings, and `/add-dir`.
using User = std::vector<Step>;

/// Which users are worth trying for a class. See docs/requirements.md for why they stand for all.
struct Choices {
  std::size_t most_entries = 1;  ///< one decides a verdict; it takes two to tell two files apart
  bool may_deny = false;         ///< a denial never helps an operation succeed
  bool may_add_folders = false;
  bool lists_may_change = false;  ///< so an entry that the managed settings drop today may count later
};

/// What every question about settings stands on: the partition of all operations, and the few places and
/// users that stand for all those in a scope.
class Engine {
 public:
  /// `question` has the paths and hosts that the question names.
  explicit Engine(Scope scope, const Settings& question = {});

  [[nodiscard]] const Scope& scope() const { return scope_; }
  [[nodiscard]] const model::Partition& partition() const { return partition_; }
  static std::size_t file_of(std::size_t side, Side owner) { return (2 * side) + index_of(owner); }
  [[nodiscard]] std::size_t question_file() const { return 2 * scope_.sides.size(); }

  // Places (engine_places.cpp).

  /// The usual place in each home that the files tell apart. The first `unnamed_homes` differ everywhere, and
  /// the others only inside themselves.
  [[nodiscard]] std::span<const Workplace> homes(Platform platform) const {
    return homes_[index_of(platform)];
  }
  [[nodiscard]] std::size_t unnamed_homes(Platform platform) const {
    return unnamed_homes_[index_of(platform)];
  }
  /// Whether the workspace is left open.
  [[nodiscard]] bool may_move() const;
  /// The places in a home from which a full path is best reached: the usual one, the home, and its folder.
  [[nodiscard]] std::vector<Workplace> places_around(const Workplace& home, const std::string& path) const;
  /// The places that give a relative path, or the files' relative entries, each meaning that they can have.
  [[nodiscard]] std::vector<Workplace> places_for_relative(const Workplace& home,
                                                           std::string_view text) const;
  /// None if no user in scope works there.
  [[nodiscard]] std::optional<Workplace> place_at(const Workplace& home, const std::string& workspace,
                                                  const std::string& cwd) const;
  [[nodiscard]] bool is_in_scope(const Places& places) const;

  // Users (engine_users.cpp).

  /// The plainest first. The first does nothing.
  [[nodiscard]] std::vector<User> users_for(const OperationClass& group, const Places& places,
                                            const Choices& choices) const;
  /// The same, with every switch as it is.
  [[nodiscard]] std::vector<User> entries_for(const OperationClass& group, const Places& places,
                                              const Choices& choices) const;

  // Judging.

  [[nodiscard]] model::Site site_of(const Header& design) const;
  [[nodiscard]] Files narrowed(std::size_t side, std::span<const OperationClass> groups,
                               const Places& places) const;
  /// The steps before a session starts: the files, the fixtures, and the user's edits.
  [[nodiscard]] Scenario setup_of(const Header& design, const Files& files, const User& user) const;
  /// A class, and an operation in it that every side denies a built-in tool and a shell. It shows whether a
  /// session is sandboxed.
  [[nodiscard]] std::pair<OperationClass, Operation> forbidden(const Header& design) const;

 private:
  void find_homes(Platform platform);

  Scope scope_;
  model::Partition partition_;
  std::array<std::vector<Workplace>, count_of<Platform>> homes_;
  std::array<std::size_t, count_of<Platform>> unnamed_homes_{};
};

inline Header under_profile(Header header, std::string profile) {
  header.profile = std::move(profile);
  return header;
}

/// The policy of the user's session.
model::Policy policy_of(const Files& files, const User& user, const model::Site& site);

/// Each user, with each subset of the switches flipped.
std::vector<User> with_switches(std::vector<User> users, std::span<const Switch> switches);

/// `unspecified` counts, as the operation may succeed.
constexpr bool may_succeed(Outcome outcome) {
  return outcome == Outcome::allow || outcome == Outcome::unspecified;
}

}  // namespace sandcheck::sim
