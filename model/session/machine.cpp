#include "model/session/machine.hpp"

#include <fmt/format.h>

#include <boost/mp11.hpp>
#include <boost/mp11/mpl.hpp>
#include <boost/msm/back/state_machine.hpp>
#include <boost/msm/front/functor_row.hpp>
#include <boost/msm/front/state_machine_def.hpp>

#include "model/session/lifecycle.hpp"

namespace sandcheck::model::lifecycle {
namespace {

namespace mp = boost::mp11;
namespace msm = boost::msm;

template <Phase phase>
struct State : msm::front::state<> {};

template <auto trigger>
struct Event {
  Turn* turn;
};

template <class Row>
constexpr std::uint8_t number_of();

/// One row: an MSM functor row that also keeps its own description.
template <Phase from, auto trigger, const Guard& guard, const RowAction& action, Phase to, Mark mark>
struct Transition {
  static constexpr TransitionRow data{from, trigger, to, guard.name, action.name, mark, guard.holds};

  struct Test {
    template <class... Context>
    bool operator()(const Event<trigger>& event, Context&... /*machine and states*/) const {
      return guard.holds(*event.turn);
    }
  };
  struct Act {
    template <class... Context>
    void operator()(const Event<trigger>& event, Context&... /*machine and states*/) const {
      event.turn->outcome = Outcome::ok;
      event.turn->row = number_of<Transition>();
      action.apply(*event.turn);
    }
  };
  using Row = msm::front::Row<State<from>, Event<trigger>, State<to>, Act, Test>;
};

/// The same row from each of several phases.
template <Phase... sources>
struct From {
  template <auto trigger, const Guard& guard, const RowAction& action, Phase to, Mark mark>
  using On = mp::mp_list<Transition<sources, trigger, guard, action, to, mark>...>;
};

using enum Phase;
using enum Verb;
using enum Mark;
constexpr Notice managed_changed = Notice::managed_changed;

using Live = From<running, prompting, opted_out, unavailable, declined>;
using Open = From<running, prompting, opted_out, unavailable, declined, blocked>;
using Started = From<running, prompting, opted_out, unavailable, declined, blocked, closed, elsewhere>;
using Working = From<running, prompting>;

// clang-format off
using Table = mp::mp_append<
  //                      trigger          guard            action            to           mark
  From<absent>     ::On<start,           launch_runs,     launch,           running,     documented>,
  From<absent>     ::On<start,           launch_declines, launch,           declined,    documented>,
  From<absent>     ::On<start,           launch_blocks,   launch,           blocked,     documented>,
  From<absent>     ::On<start,           not_local,       nothing,          elsewhere,   documented>,
  Open             ::On<restart,         launch_runs,     launch,           running,     documented>,
  Open             ::On<restart,         launch_declines, launch,           declined,    documented>,
  Open             ::On<restart,         launch_blocks,   launch,           blocked,     documented>,
  Open             ::On<close,           always,          put_away,         closed,      assumed>,
  From<closed>     ::On<resume,          launch_runs,     launch,           running,     assumed>,
  From<closed>     ::On<resume,          launch_declines, launch,           declined,    assumed>,
  From<closed>     ::On<resume,          launch_blocks,   launch,           blocked,     assumed>,
  Started          ::On<end,             always,          forget,           absent,      assumed>,

  Live             ::On<sandbox_on,      host_accepted,   switch_on,        running,     documented>,
  Live             ::On<sandbox_off,     not_required,    switch_off,       running,     documented>,
  Live             ::On<sandbox_off,     may_opt_out,     nothing,          opted_out,   documented>,
  From<opted_out>  ::On<re_enable,       always,          nothing,          running,     documented>,
  From<unavailable>::On<retry,           enforceable,     nothing,          running,     documented>,
  From<unavailable>::On<retry,           unenforceable,   say_unavailable,  unavailable, documented>,

  From<prompting>  ::On<cancel,          always,          nothing,          running,     documented>,
  From<prompting>  ::On<run_once,        need_not_block,  run_outside,      running,     documented>,
  From<prompting>  ::On<run_once,        blocks,          say_blocked,      blocked,     documented>,
  From<prompting>  ::On<disable_sandbox, need_not_block,  run_outside,      opted_out,   documented>,
  From<prompting>  ::On<disable_sandbox, blocks,          say_blocked,      blocked,     documented>,

  From<elsewhere>  ::On<operate,         always,          say_out_of_scope, elsewhere,   documented>,
  From<blocked>    ::On<operate,         always,          say_blocked,      blocked,     documented>,
  Live             ::On<operate,         blocks,          say_blocked,      blocked,     documented>,
  From<opted_out>  ::On<operate,         need_not_block,  run_outside,      opted_out,   documented>,
  From<declined>   ::On<operate,         need_not_block,  run_outside,      declined,    documented>,
  Working          ::On<operate,         unconfined,      run_outside,      running,     documented>,
  Working          ::On<operate,         nowhere_to_run,  say_unavailable,  unavailable, documented>,
  Working          ::On<operate,         prompts,         apply_policy,     prompting,   documented>,
  Working          ::On<operate,         never_prompts,   apply_policy,     running,     documented>,
  From<unavailable>::On<operate,         unconfined,      run_outside,      unavailable, documented>,
  From<unavailable>::On<operate,         nowhere_to_run,  say_unavailable,  unavailable, documented>,
  From<unavailable>::On<operate,         in_process,      apply_policy,     unavailable, observed>,

  From<prompting>  ::On<managed_changed, always,          nothing,          running,     assumed>,
  From<opted_out>  ::On<managed_changed, ban_revokes,     nothing,          running,     assumed>,
  From<unavailable>::On<managed_changed, unwanted,        nothing,          running,     assumed>,
  From<declined>   ::On<managed_changed, must_comply,     nothing,          running,     assumed>>;
// clang-format on

template <class Row>
constexpr std::uint8_t number_of() {
  return mp::mp_find<Table, Row>::value;
}

template <class Row>
using MsmRow = typename Row::Row;

// NOLINTBEGIN(readability-identifier-naming): MSM looks these names up
struct Definition : msm::front::state_machine_def<Definition> {
  using no_exception_thrown = int;
  using no_message_queue = int;
  using initial_state = State<absent>;
  using transition_table = mp::mp_transform<MsmRow, Table>;

  template <class Machine, class AnyEvent>
  void no_transition(const AnyEvent& /*event*/, Machine& /*machine*/, int /*state*/) {}
};
// NOLINTEND(readability-identifier-naming)

using Machine = msm::back::state_machine<Definition>;

template <std::size_t... phases>
constexpr std::array<int, sizeof...(phases)> msm_ids(std::index_sequence<phases...> /*all*/) {
  return {msm::back::get_state_id<Machine::stt, State<every<Phase>[phases]>>::value...};
}

constexpr auto id_of_phase = msm_ids(std::make_index_sequence<count_of<Phase>>());
constexpr auto phase_of_id = [] {
  std::array<Phase, count_of<Phase>> phases{};
  for (const Phase phase : every<Phase>) phases[id_of_phase[index_of(phase)]] = phase;
  return phases;
}();

template <class... Rows>
constexpr std::array<TransitionRow, sizeof...(Rows)> rows_as_data(mp::mp_list<Rows...> /*table*/) {
  return {Rows::data...};
}

}  // namespace
}  // namespace sandcheck::model::lifecycle

namespace sandcheck::model {

void fire(Trigger trigger, Turn& turn) {
  thread_local lifecycle::Machine machine;
  // One machine serves every session, and MSM has no other way to put it in a state.
  int& state = *const_cast<int*>(machine.current_state());
  state = lifecycle::id_of_phase[index_of(turn.session.phase)];
  turn.outcome = Outcome::refused;
  if (const Verb* verb = std::get_if<Verb>(&trigger)) {
    boost::mp11::mp_with_index<count_of<Verb>>(index_of(*verb), [&](auto index) {
      if constexpr (names_session(every<Verb>[index]))
        machine.process_event(lifecycle::Event<every<Verb>[index]> { &turn });
    });
  } else if (trigger == Trigger(Notice::managed_changed)) {
    machine.process_event(lifecycle::Event<Notice::managed_changed>{&turn});
  }

  turn.session.phase = lifecycle::phase_of_id[state];
}

std::span<const TransitionRow> transition_table() {
  static constexpr auto rows = lifecycle::rows_as_data(lifecycle::Table());
  return rows;
}

std::string to_text(const TransitionRow& row) {
  return fmt::format("{}, {}{}: {}", word(row.from), name_of(row.trigger),
                     row.guard.empty() ? "" : fmt::format(" [{}]", row.guard), word(row.to));
}

}  // namespace sandcheck::model
