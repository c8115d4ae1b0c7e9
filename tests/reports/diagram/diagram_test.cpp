#include "reports/diagram/diagram.hpp"

#include <set>

#include "model/session/machine.hpp"
#include "reports/diagram/diagram_graph.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/program.hpp"

namespace sandcheck::testing {
namespace {

TEST_CASE("the README shows the diagram as it is now") {
  const Scratch scratch;
  INFO("paste the output of `sandcheck diagram` into README.md");
  CHECK_THAT(scratch.read(source_file("README.md")),
             mentions("```mermaid\n" + scratch.run("sandcheck diagram").out + "```\n"));
}

TEST_CASE("every row of the transition table is drawn, into its own phase") {
  const reports::MachineGraph graph = reports::machine_graph();
  std::set<std::pair<std::size_t, std::string>> drawn;
  const auto take = [&](const auto& captions, const std::string& target) {
    for (const auto& caption : captions) {
      for (const std::size_t row : caption.rows) drawn.emplace(row, target);
    }
  };
  for (const auto& node : graph.nodes) take(node.inside, node.name);
  for (const auto& arrow : graph.arrows) take(arrow.captions, arrow.to);
  for (std::size_t row = 0; row < model::transition_table().size(); ++row) {
    CAPTURE(to_text(model::transition_table()[row]));
    CHECK(drawn.contains({row, std::string(word(model::transition_table()[row].to))}));
  }
}

TEST_CASE("the picture counts the rows that a suite has taken") {
  std::vector<std::size_t> uses(model::transition_table().size(), 1);
  CHECK_THAT(reports::diagram_dot(uses), mentions(">resume 3/3<") && !mentions(" 0/"));
  uses.assign(uses.size(), 0);
  CHECK_THAT(reports::diagram_dot(uses), mentions(">resume 0/3<"));
}

TEST_CASE("svg is laid out by Graphviz, whose absence is named") {
  const Scratch scratch;
  CHECK_THAT(scratch.run("sandcheck diagram --format svg").out,
             mentions("<svg") && mentions("denied, may bypass"));
  const Finished without =
      scratch.run("program=$(command -v sandcheck); PATH=$PWD $program diagram --format svg");
  CHECK(without.status == 3);
  CHECK_THAT(without.err, mentions("install graphviz"));
}

}  // namespace
}  // namespace sandcheck::testing
