#pragma once

#include <boost/core/noncopyable.hpp>
#include <deque>
#include <span>

#include "model/policy/host_index.hpp"
#include "model/policy/path_trie.hpp"

namespace sandcheck::model {

/// Cuts all operations into classes, by the paths and hosts that some files and the automatic grants name.
///
/// The contract: an operation has the verdict of its class's representative, under every subset of the
/// entries. And the representative has the same verdict under a file as under what `narrowed` leaves of it.
class Partition : boost::noncopyable {
 public:
  /// With links, or paths that are missing, any entry may bear on any path.
  explicit Partition(std::vector<Settings> files, bool has_fixtures = false);

  [[nodiscard]] const Settings& file(std::size_t index) const { return files_[index]; }
  [[nodiscard]] const PathTrie& paths(Platform platform) const { return tries_[index_of(platform)]; }
  [[nodiscard]] const std::vector<OperationClass>& hosts() const { return hosts_; }

  // These take and give full paths.

  /// The paths at or below `folder` at which a rule begins. An empty `folder` is everywhere, and then one
  /// more path stands for those that no rule covers.
  [[nodiscard]] std::vector<std::string> landmarks(std::string_view folder, const Places& places) const;
  /// A path in `folder` at and below which no rule begins.
  [[nodiscard]] std::string unnamed_in(std::string_view folder, std::string name, const Places& places) const;
  /// A landmark stands for itself, and a file in it for all the rest below. The likelier comes first.
  [[nodiscard]] std::array<std::string, 2> representatives(const std::string& landmark,
                                                           const Places& places) const;

  [[nodiscard]] OperationClass class_of(const std::string& path, const Places& places) const;
  /// Of giving it another name in the same folder.
  [[nodiscard]] OperationClass renaming(const std::string& path, const Places& places) const;
  /// The class of any operation.
  [[nodiscard]] OperationClass class_of(const Operation& operation, const Places& places) const;
  /// The likelier class of each landmark, and those of all hosts.
  [[nodiscard]] std::vector<OperationClass> classes(const Places& places) const;

  /// A file's switches, and the entries that bear on the classes or on whether the file applies at all.
  [[nodiscard]] Settings narrowed(std::size_t file, std::span<const OperationClass> groups,
                                  const Places& places) const;

 private:
  void add_way(OperationClass& group, std::string_view path, const Places& places) const;
  void add_contents(OperationClass& group, std::string_view folder, const Places& places) const;
  void add_footing(OperationClass& group, const Places& places) const;

  std::vector<Settings> files_;
  bool has_fixtures_;
  bool may_hide_cwd_ = false;
  std::deque<Entry> entries_;
  std::vector<PathTrie> tries_;
  HostIndex host_index_;
  std::vector<OperationClass> hosts_;
  std::vector<const Entry*> host_samples_;  ///< one of each kind that Copilot takes, and one that it rejects
};

}  // namespace sandcheck::model
