#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "scenarios/language/universe.hpp"

namespace sandcheck {

/// What the user should know about input that was accepted, such as an ignored key in a loaded file.
using Notes = std::vector<std::string>;

struct ParseContext {
  std::string file;  ///< named in errors; `load` looks beside it
  Overrides overrides;
  Notes* notes = nullptr;
};

/// The title of a scenario or universe that has none: its file's name.
std::string name_after(const std::string& file);

// All of these throw BadInput.

std::vector<Scenario> parse_scenarios(std::string_view text, const ParseContext& context = {});
Universe parse_universe(std::string_view text, const ParseContext& context = {});
Step parse_step(std::string_view text);
Operation parse_operation(std::string_view text);

/// The scenarios of files, and of the `.scenario` files at any depth below folders, in a fixed order.
std::vector<Scenario> read_scenarios(std::span<const std::string> paths, const Overrides& overrides = {},
                                     Notes* notes = nullptr);
Universe read_universe(const std::string& path, const Overrides& overrides = {}, Notes* notes = nullptr);

}  // namespace sandcheck
