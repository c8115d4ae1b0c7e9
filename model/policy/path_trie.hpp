#pragma once

#include <boost/container/map.hpp>
#include <boost/container/small_vector.hpp>
#include <optional>

#include "model/policy/operation_class.hpp"
#include "model/policy/site.hpp"

namespace sandcheck::model {

/// Path entries and automatic grants by where they lie, for any home and working directory on one platform.
class PathTrie {
 public:
  using Entries = boost::container::small_vector<const Entry*, 4>;

  /// What lies at one full path.
  struct Stop {
    std::size_t length = 0;  ///< of that path
    Entries entries;
    std::optional<Rule> automatic;
  };
  using Stops = boost::container::small_vector<Stop, 8>;

  /// What lies at or below one.
  struct Contents {
    Entries entries;  ///< one of each kind
    bool has_automatic = false;
  };

  explicit PathTrie(Platform platform);

  /// The entry must outlive the trie.
  void add(const Entry& entry);

  // These take and give full paths.

  /// A stop for each folder from the root to `path`, and one for that itself.
  [[nodiscard]] Stops way_to(std::string_view path, const Places& places) const;
  [[nodiscard]] Contents inside(std::string_view folder, const Places& places) const;
  /// Each path at or below `folder` at which something lies, in order. An empty `folder` is everywhere.
  [[nodiscard]] std::vector<std::string> landmarks(std::string_view folder, const Places& places) const;

  /// How far the relative entries climb by `..`. None if there are no relative entries.
  [[nodiscard]] std::optional<std::size_t> relative_climb() const { return relative_climb_; }

 private:
  struct Node {
    boost::container::map<std::string, Node, std::less<>> children;
    Entries entries;
    std::optional<Rule> automatic;
    Contents contents;
  };

  template <class Visit>
  Node& make_node(std::string_view text, const Visit& on_the_way);
  template <class Visit>
  void descend(std::string_view path, const Places& places, const Visit& visit) const;
  template <class Visit>
  void for_each_top(std::string_view folder, const Places& places, const Visit& visit) const;
  static void list(const Node& node, const std::string& path, std::vector<std::string>& paths);

  Places spelling_;
  boost::container::map<std::string, Node> roots_;  ///< by the start of their entries
  std::optional<std::size_t> relative_climb_;
};

}  // namespace sandcheck::model
