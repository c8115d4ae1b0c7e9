#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

namespace sandcheck::reports {

/// The transition table, folded until it can be read: rows that differ only in their source share an arrow,
/// the three ways to launch share their guards, and a row that stays in its phase is written inside it.
struct MachineGraph {
  enum class Shape : std::uint8_t { phase, live_phase, any_of, choice };

  struct Caption {
    std::string text;            ///< "trigger [guard]"
    std::set<std::size_t> rows;  ///< of the table
  };

  struct Node {
    std::string name;
    Shape shape = Shape::phase;
    std::vector<Caption> inside;
  };

  struct Arrow {
    std::string from;
    std::string to;
    std::vector<Caption> captions;
  };

  std::vector<Node> nodes;  ///< the first is where a session begins
  std::vector<Arrow> arrows;
};

MachineGraph machine_graph();

}  // namespace sandcheck::reports
