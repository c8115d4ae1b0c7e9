#include "sim/questions/diff_searches.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "sim/explore/bound_universe.hpp"

namespace sandcheck::sim {

DiffSearches universe_searches(const std::array<DiffSide, 2>& sides) {
  DiffSearches searches;
  std::set<std::string> names;
  for (std::size_t i = 0; i < sides[0].universes.size(); ++i) {
    DiffSearch search{{sides[0].universes[i].setup, sides[1].universes[i].setup}};
    // Past a visible difference of two designs, all that follows is its consequence.
    search.plan.past_observations =
        options_of(search.setups[0].header) == options_of(search.setups[1].header);
    std::set<std::string> sessions;
    for (const DiffSide& side : sides) {
      const Universe& universe = side.universes[i];
      const BoundUniverse bound(universe);
      // A search that cannot finish is worth only a look for early differences.
      constexpr std::size_t a_look = 20'000;
      if (bound.least_views() > static_cast<double>(search.plan.most_states))
        search.plan.most_states = a_look;
      std::ranges::copy(bound.alphabet(), std::back_inserter(search.plan.alphabet));
      // All that another session can do to this one is to save a default.
      if (universe.sessions > 1 && !options_of(universe.setup.header).has("command-scope session")) {
        for (const bool on : {true, false})
          search.plan.alphabet.push_back(steps::set(Side::project, Switch::sandbox, on));
      }
      for (const std::string& name : bound.session_names(bound.initial().sessions.size() + 1))
        sessions.insert(name);
      names.insert(universe.name);
    }
    for (const std::string& session : sessions) searches.all.emplace_back(search).plan.session = session;
  }
  searches.scope =
      fmt::format("every step of {}: {}", counted(names.size(), "universe"), fmt::join(names, ", "));
  return searches;
}

}  // namespace sandcheck::sim
