#pragma once

#include <string>
#include <vector>

#include "model/vocabulary/operation.hpp"

namespace sandcheck::model {

/// An entry of a list, in any of the files that make a partition.
struct Entry {
  List list = List::denied;
  std::string text;
  unsigned files = 0;  ///< a bit for each file that has it

  [[nodiscard]] bool is_in(std::size_t file) const { return ((files >> file) & 1U) != 0; }
  /// Entries of one kind come and go together, and differ only in what they cover.
  [[nodiscard]] std::size_t kind() const { return (files * count_of<List>)+index_of(list); }
};

/// Operations that the same rules decide.
struct OperationClass {
  Operation representative;           ///< a `read` stands for all that can be done to one path
  std::vector<Switch> switches;       ///< that bear on it
  std::vector<const Entry*> entries;  ///< that bear on it, the deepest first; the partition owns them
  std::string shape;  ///< two classes have the same only if they have the same verdicts, for every user
};

/// The representative, by each action and caller that the rules tell apart.
std::vector<Operation> probes_of(const OperationClass& group);

/// Appends a number to a shape.
inline void add_to_shape(std::string& shape, char mark, std::size_t number) {
  constexpr std::size_t byte = 256;
  shape += {mark, static_cast<char>(number / byte), static_cast<char>(number % byte)};
}

}  // namespace sandcheck::model
