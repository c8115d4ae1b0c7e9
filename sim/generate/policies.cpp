#include "sim/generate/policies.hpp"

#include <fmt/format.h>

#include <range/v3/range/conversion.hpp>
#include <range/v3/view/cartesian_product.hpp>
#include <range/v3/view/chunk.hpp>
#include <range/v3/view/filter.hpp>
#include <range/v3/view/transform.hpp>

#include "scenarios/language/print.hpp"
#include "sim/explore/simulate.hpp"

namespace sandcheck::sim {
namespace {

namespace views = ranges::views;

constexpr std::size_t most_probes_in_a_scenario = 12;

std::vector<Step> joined(std::initializer_list<std::vector<Step>> parts) {
  std::vector<Step> all;
  for (const std::vector<Step>& part : parts) all.insert(all.end(), part.begin(), part.end());
  return all;
}

/// One of the things that can stand on a path.
struct PolicyLayer {
  std::string_view name;
  std::optional<Side> side;  ///< none for an automatic grant
  List list;
  std::string_view place;  ///< where it stands when it is the outer one
};

constexpr std::array<PolicyLayer, 4> listed_layers{
    {{"a readwrite entry", Side::project, List::readwrite, "/data"},
     {"a readonly entry", Side::project, List::readonly, "/data"},
     {"a denied entry", Side::project, List::denied, "/data"},
     {"a managed denial", Side::managed, List::denied, "/data"}}};
constexpr std::array<PolicyLayer, 3> automatic_layers{
    {{"the workspace", std::nullopt, List::readwrite, "~/app"},
     {"the temporary folder", std::nullopt, List::readwrite, "/tmp"},
     {"a system folder", std::nullopt, List::readonly, "/usr/share"}}};

Scenario nesting(const Header& design, std::string title, const PolicyLayer& outer,
                 const std::string& outer_path, const PolicyLayer& inner, const std::string& inner_path) {
  Scenario scenario{.title = std::move(title), .header = design};
  const auto add = [&](Step step) { scenario.lines.push_back({std::move(step)}); };
  const auto probe = [&](Action action, std::string path, std::string destination = {}) {
    add(steps::operate("A", {action, std::move(path), std::move(destination)}));
  };
  add(steps::set(Side::project, Switch::sandbox, true));
  if (outer.side) add(steps::add(*outer.side, outer.list, outer_path));
  if (inner.side) add(steps::add(*inner.side, inner.list, inner_path));
  add(steps::start("A"));
  for (const Action action : {Action::read, Action::write, Action::stat})
    probe(action, inner_path + "/inner.txt");
  if (inner_path == outer_path) return scenario;
  for (const Action action : {Action::read, Action::write}) probe(action, outer_path + "/outer.txt");
  probe(Action::write, inner_path + "-old/beside.txt");
  if (inner.side && inner.list != List::readwrite)
    probe(Action::rename, outer_path + "/config", outer_path + "/moved");
  return scenario;
}

}  // namespace

void cover_edits(const Script& script, std::vector<Scenario>& suite) {
  const Universe& universe = script.universe();
  const auto allowed = views::filter([&](const Step& step) { return script.allows(step); });
  const auto own = [&](Verb verb) { return steps::in(script.actor(), verb); };
  const std::vector<Step> edits = universe.varied | allowed | ranges::to_vector;
  const std::vector<Step> all_probes =
      universe.probes |
      views::transform([&](const Operation& probe) { return steps::operate(script.actor(), probe); }) |
      allowed | ranges::to_vector;
  std::vector start{steps::start(script.actor())};
  if (default_of(script.start().shared) == Outcome::off && !required(script.start().shared, {})) {
    start.insert(start.begin(), steps::set(Side::project, Switch::sandbox, true));
  }

  for (const auto chunk : all_probes | views::chunk(most_probes_in_a_scenario)) {
    const std::vector<Step> probes = chunk | ranges::to_vector;
    const auto add = [&](const std::string& what, const std::vector<Step>& steps) {
      suite.push_back(script.scenario(fmt::format("In {}: {}", universe.name, what), steps));
    };
    add(fmt::format("{} and others, before any edit", to_text(probes.front().operation)),
        joined({start, probes}));
    for (std::size_t i = 0; i < edits.size(); ++i) {
      const bool waits = edits_settings(edits[i].verb) && edits[i].side == Side::project;
      add(fmt::format("what `{}` changes, and what it does not", to_text(edits[i])),
          joined({start,
                  {edits[i]},
                  probes,
                  waits ? joined({{own(Verb::restart)}, probes}) : std::vector<Step>()}));
      for (std::size_t j = 0; j < i; ++j) {
        add(fmt::format("`{}` together with `{}`", to_text(edits[j]), to_text(edits[i])),
            joined({{edits[j], edits[i]}, start, probes}));
      }
    }
  }
}

std::vector<Scenario> nesting_scenarios(const Header& design) {
  const Header header{design.profile, design.platform, design.options};
  std::vector<Scenario> scenarios;
  const auto nest = [&](const PolicyLayer& outer, const PolicyLayer& inner) {
    const std::string place(outer.place);
    scenarios.push_back(nesting(header, fmt::format("Nesting: {} inside {}", inner.name, outer.name), outer,
                                place, inner, place + "/config/keys"));
    if (!outer.side || &outer < &inner) {
      scenarios.push_back(nesting(header,
                                  fmt::format("Nesting: {} on the same path as {}", inner.name, outer.name),
                                  outer, place, inner, place));
    }
  };
  for (const auto [outer, inner] : views::cartesian_product(listed_layers, listed_layers)) nest(outer, inner);
  for (const auto [outer, inner] : views::cartesian_product(automatic_layers, listed_layers))
    nest(outer, inner);
  for (const PolicyLayer& outer : listed_layers) {
    scenarios.push_back(nesting(header, fmt::format("Nesting: the workspace inside {}", outer.name), outer,
                                "~", automatic_layers.front(), "~/app"));
  }
  return scenarios;
}

}  // namespace sandcheck::sim
