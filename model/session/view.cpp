#include "model/session/view.hpp"

#include <fmt/format.h>

#include <set>

namespace sandcheck::model {

Situation situation_of(const View& view) {
  const auto& [shared, session] = view;
  return {static_cast<std::uint8_t>(index_of(session.phase) & 0xfU), session.on, session.chosen,
          is_stale(shared, session), is_live(session) && !session.on && required(shared, session)};
}

std::string to_text(const Situation& situation) {
  const Phase phase = every<Phase>[situation.phase];
  std::string text(word(phase));
  if (phase == Phase::absent || phase == Phase::elsewhere) return text;
  if (phase != Phase::closed || situation.on || situation.chosen) {
    text += fmt::format(", {} by {}", on_off(situation.on), situation.chosen ? "choice" : "default");
  }
  return text + (situation.compelled ? " but required" : "") + (situation.stale ? ", stale" : "");
}

bool look_alike(const View& left, const View& right) {
  const auto looks = [](View side) {
    const bool stale = is_stale(side.shared, side.session);
    Memory memory = *side.session.memory;
    const bool is_tighter = memory.floor != nullptr && memory.floor != side.shared.binding;
    memory.floor = memory.loaded = memory.added = memory.server_held = memory.server_managed = nullptr;
    memory.handed_under = memory.server_terms = nullptr;
    memory.saw_fail_closed = memory.was_sandboxed = memory.has_saved = false;
    memory.prompted = nullptr;
    memory.server = Server::following;
    return std::tuple(side.shared.default_on, side.session.phase, side.session.on, side.session.chosen,
                      memory, stale, is_tighter);
  };
  return looks(left) == looks(right);
}

std::vector<View> rivals_of(const View& at, const Session& former) {
  std::set<const Settings*> policies{at.shared.saved, at.session.held, former.held};
  policies.erase(nullptr);
  std::vector<View> rivals;
  for (const Phase phase : every<Phase>) {
    const bool holds = phase == Phase::blocked || is_live(phase);
    if (phase == Phase::barred) continue;
    for (const Settings* held : policies) {
      for (const unsigned switches : {0U, 1U, 2U, 3U}) {
        const Session session{holds ? held : nullptr, phase, (switches & 1U) != 0, (switches & 2U) != 0,
                              holds ? at.session.memory : &no_memory};
        const bool has_switches = holds || phase == Phase::closed;
        if (session != at.session && (has_switches || switches == 0)) rivals.push_back({at.shared, session});
      }
    }
  }
  return rivals;
}

bool is_idle_edit(Model& model, const Step& step, const View& before, const Shared& after) {
  if (before.shared == after) return true;
  if (before.shared.default_on != after.default_on || before.shared.saved == after.saved ||
      before.session.held == nullptr)
    return false;
  Shared own = before.shared;
  own.saved = before.session.held;
  return model.catalog().after(own, step).saved == own.saved;
}

View as_confined(const View& at, bool takes_saved_policy) {
  return {on_host(at.shared, HostState::ok),
          {takes_saved_policy ? at.shared.saved : at.session.held, Phase::running, true}};
}

}  // namespace sandcheck::model
