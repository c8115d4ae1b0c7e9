#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

namespace sandcheck::real {

struct Fixture {
  enum class Kind : std::uint8_t { folder, file, link };

  Kind kind = Kind::folder;
  std::string content;       ///< a file's text, which holds its secret marker, or a link's target
  std::uint64_t serial = 0;  ///< changes when the path is made anew, which voids any mount on it
};

/// Real files that stand for a scenario's paths. It takes full paths with no link on the way.
class FixtureTree {
 public:
  explicit FixtureTree(std::string root);

  [[nodiscard]] std::string real_path(std::string_view path) const;
  /// Null if there is none.
  [[nodiscard]] const Fixture* find(std::string_view path) const;

  /// How many it has ever made.
  [[nodiscard]] std::uint64_t made() const { return made_; }

  // Each makes the folders on the way, keeps what is already right, and replaces what is not.

  const Fixture& make_folder(std::string_view path);
  const Fixture& make_file(std::string_view path);
  const Fixture& make_link(std::string_view path, std::string_view target);

  /// Makes a file again, with the same text, after a command deleted it.
  void restore(std::string_view path);

  /// With all that is below it.
  void remove(std::string_view path);
  void clear();

 private:
  const Fixture& make(std::string_view path, Fixture::Kind kind, std::string_view target);

  std::string root_;
  std::map<std::string, Fixture, std::less<>> fixtures_;
  std::uint64_t made_ = 0;
};

}  // namespace sandcheck::real
