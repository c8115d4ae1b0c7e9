#pragma once

#include <string>

#include "reports/cards/stand_ins.hpp"

namespace sandcheck::reports {

/// What a tester does for a step.
struct Instruction {
  std::string text;
  std::string command;  ///< to type or paste exactly; may be empty
};

/// Opens the card's project.
Instruction opening_instruction(const Header& header, const StandIns& stand_ins);

/// `number` tells the lines that two steps write apart.
Instruction instruction_for(const Step& step, Product product, const StandIns& stand_ins, std::size_t number);

/// The same operation outside the sandbox.
Instruction control_instruction(const Operation& operation, const StandIns& stand_ins, std::size_t number);

}  // namespace sandcheck::reports
