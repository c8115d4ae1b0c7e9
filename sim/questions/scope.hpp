#pragma once

#include <span>
#include <vector>

#include "model/policy/reading.hpp"
#include "scenarios/language/universe.hpp"

namespace sandcheck::sim {

/// Both sides' settings on one machine, at one time.
struct Files {
  explicit Files(const Preload& preload = {});

  /// Any step that edits no settings leaves them as they are.
  void apply(const Step& step);
  [[nodiscard]] const Settings& of(Side side) const { return side == Side::project ? user : managed; }
  bool operator==(const Files&) const = default;

  Settings user;
  Settings managed;
  Source source = Source::device;
  bool undetermined = false;
};

inline constexpr std::size_t most_variations = 256;

/// All that edits can make of the files, those first. None if there are more than `most_variations`.
std::optional<std::vector<Files>> files_after(const Files& first, std::span<const Step> edits);

/// Whom a question about settings covers: who the user and the machine may be.
struct Scope {
  /// From the command line alone. `diff` gives the files of two sides.
  Scope(Header header, std::span<const Preload> given);
  explicit Scope(const Overrides& overrides) : Scope(overrides.header, {&overrides.preload, 1}) {}

  /// "Any user, with any settings, …".
  [[nodiscard]] std::string users_phrase() const;
  /// "on linux, macos and windows, under the profiles …".
  [[nodiscard]] std::string designs_phrase() const;
  [[nodiscard]] std::string sentence() const;

  Header named;  ///< what is not left open
  std::vector<Files> sides;
  std::vector<Step> fixtures;  ///< links, and paths that are missing
  bool any_user = false;       ///< with any settings and any workspace
  bool any_home = false;
  bool host_may_break = false;
  std::vector<std::string>
      profiles;  ///< the observed one first, so that a counterexample is real if it can be
  std::vector<Platform> platforms;
  std::vector<Source> sources;
};

/// An entry with a drive or a backslash, if there is one.
std::optional<std::string> windows_path_in(const Preload& files);

}  // namespace sandcheck::sim
