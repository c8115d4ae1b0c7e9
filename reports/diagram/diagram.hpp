#pragma once

#include <optional>
#include <span>
#include <string>

#include "model/vocabulary/words.hpp"

namespace sandcheck::reports {

SANDCHECK_WORDS(DiagramFormat, mermaid, dot, svg)

// The session machine, drawn from its transition table. `row_uses` is empty, or says how often each row was
// taken: the labels are then coloured by whether all, some or none of their rows were.

std::string diagram_mermaid();
std::string diagram_dot(std::span<const std::size_t> row_uses = {});
/// An `<svg>` element, laid out by Graphviz's `dot`. None if that program is missing or fails.
std::optional<std::string> diagram_svg(std::span<const std::size_t> row_uses = {});

}  // namespace sandcheck::reports
