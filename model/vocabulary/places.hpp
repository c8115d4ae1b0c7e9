#pragma once

#include <string>
#include <string_view>

#include "model/vocabulary/header.hpp"

namespace sandcheck {

/// How a scenario's paths are spelt out. A *full path* is absolute and folded, has `/` as its separator, ends
/// in one only if it is a root (`/`, `c:/`), and is in lower case where the platform ignores case.
class Places {
 public:
  explicit Places(const Header& header = {});

  [[nodiscard]] std::string full_path(std::string_view text) const;

  /// A path as far as it is the same for every home and working directory.
  struct Anchored {
    std::string start;  ///< `~` or `.` and any `/..` that leave it; empty for an absolute path
    std::string rest;   ///< the names that follow, as a full path has them
  };
  [[nodiscard]] Anchored anchored(std::string_view text) const;
  /// A full path as people write it.
  [[nodiscard]] std::string spelling(const std::string& path) const;

  [[nodiscard]] Platform platform() const { return platform_; }
  [[nodiscard]] const std::string& home() const { return home_; }
  [[nodiscard]] const std::string& workspace() const { return workspace_; }
  [[nodiscard]] const std::string& cwd() const { return cwd_; }

 private:
  Platform platform_;
  std::string home_ = "/home/dev";
  std::string workspace_;
  std::string cwd_ = "/";
};

bool begins_with_drive(std::string_view text);

// These take full paths.

/// Whether `path` is `folder` or lies below it.
constexpr bool covers(std::string_view folder, std::string_view path) {
  // The cheap test comes first, since most paths begin alike.
  return path.size() >= folder.size() &&
         (path.size() == folder.size() || path[folder.size()] == '/' || folder.ends_with('/')) &&
         path.starts_with(folder);
}
/// A root is its own parent.
std::string_view parent_of(std::string_view path);
std::string child_of(std::string_view folder, std::string_view name);
/// Takes the first name off a relative path.
std::string_view take_name(std::string_view& path);

/// A scenario does not say which of its paths are files. `notes.txt` and `.npmrc` are; `.ssh` is not.
bool is_named_like_a_file(std::string_view path);

}  // namespace sandcheck
