#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <set>

#include "model/policy/hosts.hpp"
#include "model/policy/operation_class.hpp"

namespace sandcheck::model {

/// The entries of host lists, by what they match.
class HostIndex {
 public:
  /// The entry must outlive the index.
  void add(const Entry& entry);

  /// A host from each stretch that the entries and the local ranges divide all hosts into, the plainest
  /// first.
  [[nodiscard]] std::vector<std::string> representatives() const;
  /// For an operation that touches no file.
  [[nodiscard]] OperationClass class_of(Operation operation) const;

 private:
  [[nodiscard]] std::string fresh_below(const std::string& domain) const;
  [[nodiscard]] std::vector<std::string> keys_for(const Host& host) const;

  std::vector<Host> patterns_;
  boost::unordered_flat_map<std::string, std::vector<std::pair<const Entry*, std::size_t>>> by_key_;
  std::set<unsigned, std::greater<>> prefixes_;
};

}  // namespace sandcheck::model
