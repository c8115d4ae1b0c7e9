#include <range/v3/view/cartesian_product.hpp>
#include <set>

#include "model/session/model.hpp"
#include "scenarios/language/parse.hpp"
#include "tests/support/catch.hpp"

namespace sandcheck::testing {
namespace {

using namespace model;

std::vector<Shared> varied_shared_states(Catalog& catalog) {
  std::vector states{catalog.initial()};
  for (const char* text :
       {"project sandbox on", "managed sandbox on", "managed bypass off", "managed fail-closed on",
        "managed source server", "host broken", "project mcp off"}) {
    for (const Shared& state : std::vector(states)) states.push_back(catalog.after(state, parse_step(text)));
  }
  return states;
}

bool takes_the_one_enabled_row(Trigger trigger, Turn& turn) {
  const Phase phase = turn.session.phase;
  std::vector<std::size_t> enabled;
  for (std::size_t i = 0; i < transition_table().size(); ++i) {
    const TransitionRow& row = transition_table()[i];
    if (row.from == phase && row.trigger == trigger && row.enabled(turn)) enabled.push_back(i);
  }
  fire(trigger, turn);
  if (!turn.row) return enabled.empty() && turn.outcome == Outcome::refused && turn.session.phase == phase;
  return enabled == std::vector<std::size_t>{*turn.row} &&
         turn.session.phase == transition_table()[*turn.row].to;
}

}  // namespace

// Of two rows whose guards both hold, MSM would silently take the later.
TEST_CASE("At most one row applies to an event, MSM takes it, and every row can apply") {
  std::set<std::size_t> taken;
  std::size_t disagreements = 0;
  std::vector<Trigger> triggers{Notice::managed_changed, Notice::input};
  std::ranges::copy_if(every<Verb>, std::back_inserter(triggers), names_session);
  std::vector designs{
      with_value(with_value(Header{"cli"}, "failed-start waits"), "bypass-when-blocked blocked")};
  for (const std::string_view profile : profile_names()) designs.push_back({std::string(profile)});
  for (const Header& design : designs) {
    Catalog catalog(design);
    Model rules(catalog);
    const std::array requests{Request({Action::read, "/srv/a"}, catalog.site()),
                              Request({Action::read, "a"}, catalog.site()),
                              Request({Action::read, "/srv/a", {}, Caller::mcp}, catalog.site()),
                              Request({Action::read, "/srv/a", {}, Caller::builtin}, catalog.site())};
    const std::vector<Shared> states = varied_shared_states(catalog);
    const Settings* requirement =
        catalog.after(catalog.initial(), steps::set(Side::managed, Switch::sandbox, true)).binding;
    const Settings* no_network =
        catalog.after(catalog.initial(), steps::set(Side::managed, Switch::outbound, false)).binding;
    const std::array memories{
        &no_memory, catalog.intern({.prompted = requests.data(), .found_broken = true}),
        catalog.intern({.prompted = requests.data(), .server = Server::in_doubt, .opt_out_on_record = true}),
        catalog.intern({.floor = no_network, .server = Server::failed, .opt_out_on_record = true}),
        catalog.intern({.floor = requirement, .loaded = requirement, .lasting = true})};
    const std::array switches{false, true};
    for (const auto [shared, phase, on, memory, trigger] :
         ranges::views::cartesian_product(states, every<Phase>, switches, memories, triggers)) {
      const bool has_variants = trigger == Trigger(Verb::start) || trigger == Trigger(Verb::operate);
      for (std::size_t variant = 0; variant < (has_variants ? requests.size() : 2); ++variant) {
        Turn turn{{shared, {shared.saved, phase, on, variant % 2 == 0, memory}},
                  &rules,
                  trigger == Trigger(Verb::start) ? every<Launch>[variant] : Launch::plain,
                  &requests[variant]};
        disagreements += takes_the_one_enabled_row(trigger, turn) ? 0 : 1;
        if (turn.row) taken.insert(*turn.row);
      }
    }
  }
  CHECK(disagreements == 0);
  for (std::size_t row = 0; row < transition_table().size(); ++row) {
    INFO(to_text(transition_table()[row]));
    CHECK(taken.contains(row));
  }
}

}  // namespace sandcheck::testing
