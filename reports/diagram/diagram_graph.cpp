#include "reports/diagram/diagram_graph.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "model/session/model.hpp"

namespace sandcheck::reports {
namespace {

using model::Phase;
using model::TransitionRow;
using Shape = MachineGraph::Shape;

constexpr std::string_view launch_node = "launch";
constexpr std::string_view any_live_node = "any live phase";
constexpr std::string_view any_started_node = "any phase";

/// Whether the table has this row from every phase that `in_group` accepts.
template <class Predicate>
bool repeats_for(const TransitionRow& row, Predicate in_group) {
  const auto has_twin = [&](Phase phase) {
    return std::ranges::any_of(model::transition_table(), [&](const TransitionRow& other) {
      return other.from == phase && other.trigger == row.trigger && other.guard == row.guard &&
             other.to == row.to;
    });
  };
  return in_group(row.from) &&
         std::ranges::all_of(every<Phase>, [&](Phase phase) { return !in_group(phase) || has_twin(phase); });
}

std::string_view source_of(const TransitionRow& row) {
  if (repeats_for(row, [](Phase phase) { return phase != Phase::absent; })) return any_started_node;
  return repeats_for(row, [](Phase phase) { return is_live(phase); }) ? any_live_node : word(row.from);
}

bool is_local_launch(const TransitionRow& row) {
  return std::holds_alternative<Verb>(row.trigger) && launches(std::get<Verb>(row.trigger)) &&
         row.to != Phase::elsewhere;
}

std::vector<MachineGraph::Caption>& captions_between(MachineGraph& graph, std::string_view from,
                                                     std::string_view to) {
  if (from == to) return std::ranges::find(graph.nodes, from, &MachineGraph::Node::name)->inside;
  for (MachineGraph::Arrow& arrow : graph.arrows) {
    if (arrow.from == from && arrow.to == to) return arrow.captions;
  }
  return graph.arrows.emplace_back(MachineGraph::Arrow{std::string(from), std::string(to)}).captions;
}

void add_caption(std::vector<MachineGraph::Caption>& captions, std::string_view text, std::size_t row) {
  auto caption = std::ranges::find(captions, text, &MachineGraph::Caption::text);
  if (caption == captions.end()) caption = captions.insert(caption, {std::string(text)});
  caption->rows.insert(row);
}

}  // namespace

MachineGraph machine_graph() {
  MachineGraph graph;
  for (const Phase phase : every<Phase>) {
    graph.nodes.push_back({std::string(word(phase)), is_live(phase) ? Shape::live_phase : Shape::phase});
  }
  graph.nodes.push_back({std::string(launch_node), Shape::choice});
  graph.nodes.push_back({std::string(any_live_node), Shape::any_of});
  graph.nodes.push_back({std::string(any_started_node), Shape::any_of});

  const auto table = model::transition_table();
  for (std::size_t number = 0; number < table.size(); ++number) {
    const TransitionRow& row = table[number];
    const std::string_view trigger = name_of(row.trigger);
    if (is_local_launch(row)) {
      add_caption(captions_between(graph, source_of(row), launch_node), trigger, number);
      add_caption(captions_between(graph, launch_node, word(row.to)), fmt::format("[{}]", row.guard), number);
    } else {
      add_caption(captions_between(graph, source_of(row), word(row.to)),
                  row.guard.empty() ? std::string(trigger) : fmt::format("{} [{}]", trigger, row.guard),
                  number);
    }
  }
  return graph;
}

}  // namespace sandcheck::reports
