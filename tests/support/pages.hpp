#pragma once

#include <string>
#include <vector>

#include "tests/support/program.hpp"

namespace sandcheck::testing {

/// The code blocks of one kind in a Markdown page, which must have some.
std::vector<std::string> fenced_blocks(const std::string& page, const std::string& kind);

/// The commands of the `sh` block that has this text, in a page of the source tree.
std::vector<std::string> commands_in(const std::string& page_file, const std::string& text);

/// Runs them one by one, with the scratch folder for a home, and gives a digit for each exit status.
std::string statuses_of(const Scratch& scratch, const std::vector<std::string>& commands);

}  // namespace sandcheck::testing
