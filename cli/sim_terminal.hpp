#pragma once

#include "cli/sim_dialogue.hpp"

namespace sandcheck::cli {

/// Holds the dialogue on a terminal, with line editing, history and completion, until the user leaves.
/// `notes` are shown as they arise.
void converse_on_terminal(Dialogue& dialogue, Notes& notes);

}  // namespace sandcheck::cli
