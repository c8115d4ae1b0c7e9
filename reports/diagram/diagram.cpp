#include "reports/diagram/diagram.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdio>

#include "reports/diagram/diagram_graph.hpp"

namespace sandcheck::reports {
namespace {

using Captions = std::vector<MachineGraph::Caption>;
using RowUses = std::span<const std::size_t>;

std::string node_id(std::string name) {
  std::ranges::replace_if(name, [](char letter) { return letter == ' ' || letter == '-'; }, '_');
  return name;
}

std::string mermaid_lines(const Captions& captions) {
  std::string text;
  for (const auto& caption : captions) text += (text.empty() ? "" : "<br>") + caption.text;
  return text;
}

/// Counts as well as colours, for those who cannot tell the colours apart.
std::string dot_caption(const MachineGraph::Caption& caption, RowUses row_uses) {
  if (row_uses.empty()) return caption.text;
  const auto taken = static_cast<std::size_t>(std::ranges::count_if(
      caption.rows, [&](std::size_t row) { return row < row_uses.size() && row_uses[row] > 0; }));
  std::string_view colour = "#9a6700";
  if (taken == 0) colour = "#cf222e";
  if (taken == caption.rows.size()) colour = "#1a7f37";
  return fmt::format(R"(<font color="{}">{} {}/{}</font>)", colour, caption.text, taken, caption.rows.size());
}

std::string dot_lines(const Captions& captions, RowUses row_uses) {
  std::string text;
  for (const auto& caption : captions)
    text += "&nbsp;" + dot_caption(caption, row_uses) + R"(<br align="left"/>)";
  return text;
}

std::string_view dot_style(MachineGraph::Shape shape) {
  switch (shape) {
    case MachineGraph::Shape::live_phase: return R"(fillcolor="#ddf4ff")";
    case MachineGraph::Shape::any_of: return R"(style="rounded,dashed")";
    case MachineGraph::Shape::choice: return R"(shape=diamond, style=filled, fillcolor="#fff8c5")";
    case MachineGraph::Shape::phase: break;
  }
  return R"(fillcolor="#eaeef2")";
}

}  // namespace

std::string diagram_mermaid() {
  const MachineGraph graph = machine_graph();
  std::string text =
      "stateDiagram-v2\n  classDef live fill:#ddf4ff,color:#1f2328\n"
      "  classDef several stroke-dasharray:4\n";
  for (const auto& [name, shape, inside] : graph.nodes) {
    const std::string id = node_id(name);
    text += fmt::format("  {} : {}\n", id, name);
    if (!inside.empty()) text += fmt::format("  {} : {}\n", id, mermaid_lines(inside));
    if (shape == MachineGraph::Shape::live_phase) text += fmt::format("  class {} live\n", id);
    if (shape == MachineGraph::Shape::any_of) text += fmt::format("  class {} several\n", id);
  }
  text += fmt::format("  [*] --> {}\n", node_id(graph.nodes.front().name));
  for (const auto& [from, to, captions] : graph.arrows) {
    text += fmt::format("  {} --> {} : {}\n", node_id(from), node_id(to), mermaid_lines(captions));
  }
  return text;
}

std::string diagram_dot(RowUses row_uses) {
  const MachineGraph graph = machine_graph();
  std::string text = R"(digraph session {
  graph [fontname="Helvetica", fontsize=11, nodesep=0.3, ranksep=0.45, pad=0.2,
         label="\nLive phases are blue. A line inside a phase stays there. Any step not shown is refused."];
  node [fontname="Helvetica", fontsize=13, shape=box, style="rounded,filled", color="#57606a"];
  edge [fontname="Helvetica", fontsize=10, color="#8c959f"];
  begin [shape=point, width=0.15];
)";
  for (const auto& [name, shape, inside] : graph.nodes) {
    const std::string lines =
        inside.empty() ? ""
                       : fmt::format(R"(<br/><font point-size="10">{}</font>)", dot_lines(inside, row_uses));
    text += fmt::format("  {} [label=<<b>{}</b>{}>, {}];\n", node_id(name), name, lines, dot_style(shape));
  }
  text += fmt::format("  begin -> {};\n", node_id(graph.nodes.front().name));
  for (const auto& [from, to, captions] : graph.arrows) {
    text +=
        fmt::format("  {} -> {} [label=<{}>];\n", node_id(from), node_id(to), dot_lines(captions, row_uses));
  }
  return text + "}\n";
}

std::optional<std::string> diagram_svg(RowUses row_uses) {
  // The graph holds none of the user's text, so it can ride in the command.
  const std::string command = fmt::format("dot -Tsvg 2>/dev/null <<'END'\n{}END\n", diagram_dot(row_uses));
  std::FILE* const pipe = ::popen(command.c_str(), "r");
  if (pipe == nullptr) return std::nullopt;
  std::string svg;
  std::array<char, BUFSIZ> buffer{};
  while (const std::size_t count = std::fread(buffer.data(), 1, buffer.size(), pipe))
    svg.append(buffer.data(), count);
  const std::size_t element = svg.find("<svg");
  if (::pclose(pipe) != 0 || element == std::string::npos) return std::nullopt;
  return svg.substr(element);
}

}  // namespace sandcheck::reports
