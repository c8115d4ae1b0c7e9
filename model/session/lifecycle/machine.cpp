#include "model/session/machine.hpp"

#include <fmt/format.h>

#include <boost/mp11.hpp>
#include <boost/mp11/mpl.hpp>
#include <boost/msm/back/state_machine.hpp>
#include <boost/msm/front/functor_row.hpp>
#include <boost/msm/front/state_machine_def.hpp>

#include "model/session/lifecycle/operations.hpp"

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
constexpr Notice input = Notice::input;

using Live = From<running, prompting, opted_out, unavailable, declined>;
using Open = From<running, prompting, opted_out, unavailable, declined, blocked>;
using Started =
    From<running, prompting, opted_out, unavailable, declined, blocked, barred, closed, elsewhere>;
using Working = From<running, prompting>;

// clang-format off
using Table = mp::mp_append<
  //                    trigger           guard              action            to           mark
  From<absent>     ::On<start,            launch_runs,       launch,           running,     documented>,
  From<absent>     ::On<start,            launch_declines,   launch,           declined,    documented>,
  From<absent>     ::On<start,            launch_blocks,     launch,           blocked,     documented>,
  From<absent>     ::On<start,            not_local,         nothing,          elsewhere,   documented>,
  Open             ::On<restart,          launch_runs,       launch,           running,     documented>,
  Open             ::On<restart,          launch_declines,   launch,           declined,    documented>,
  Open             ::On<restart,          launch_blocks,     launch,           blocked,     documented>,
  Open             ::On<close,            always,            put_away,         closed,      assumed>,
  From<closed>     ::On<resume,           launch_runs,       launch,           running,     assumed>,
  From<closed>     ::On<resume,           launch_declines,   launch,           declined,    assumed>,
  From<closed>     ::On<resume,           launch_blocks,     launch,           blocked,     assumed>,
  Started          ::On<end,              always,            forget,           absent,      assumed>,
  From<barred>     ::On<close,            always,            put_away,         closed,      observed>,

  Live             ::On<sandbox_on,       host_accepted,     switch_on,        running,     documented>,
  From<opted_out>  ::On<sandbox_on,       below_floor,       switch_on,        opted_out,   observed>,
  Live             ::On<sandbox_off,      not_required,      switch_off,       running,     documented>,
  Live             ::On<sandbox_off,      may_opt_out,       opt_out,          opted_out,   documented>,
  From<opted_out>  ::On<re_enable,        always,            opt_in,           running,     documented>,
  From<unavailable>::On<retry,            enforceable,       nothing,          running,     documented>,
  From<unavailable>::On<retry,            unenforceable,     say_unavailable,  unavailable, documented>,

  Live             ::On<session_on,       may_override_on,   override_on,      running,     observed>,
  Live             ::On<session_off,      may_override_off,  override_off,     running,     observed>,
  Live             ::On<session_off,      may_opt_out,       override_off,     opted_out,   observed>,
  Live             ::On<new_conversation, goes_on,           begin_anew,       running,     observed>,
  Live             ::On<new_conversation, goes_without,      begin_anew,       declined,    observed>,
  Working          ::On<add_dir,          is_folder,         add_folder,       running,     observed>,
  From<opted_out>  ::On<add_dir,          is_folder,         add_folder,       opted_out,   observed>,
  From<unavailable>::On<add_dir,          is_folder,         add_folder,       unavailable, assumed>,
  From<declined>   ::On<add_dir,          is_folder,         add_folder,       declined,    observed>,
  From<running>    ::On<detach,           outside,           start_shell,      running,     observed>,
  From<opted_out>  ::On<detach,           outside,           start_shell,      opted_out,   observed>,
  From<declined>   ::On<detach,           outside,           start_shell,      declined,    observed>,
  From<barred>     ::On<detach,           always,            refuse,           blocked,     observed>,

  From<prompting>  ::On<cancel,           always,            nothing,          running,     documented>,
  From<prompting>  ::On<run_once,         bypass_runs,       run_outside,      running,     documented>,
  From<prompting>  ::On<run_once,         bypass_blocks,     say_blocked,      blocked,     documented>,
  From<prompting>  ::On<disable_sandbox,  opt_out_on_offer,  leave_sandbox,    opted_out,   documented>,
  From<prompting>  ::On<disable_sandbox,  bypass_blocks,     say_blocked,      blocked,     documented>,
  From<prompting>  ::On<allow_path,       path_on_offer,     add_path,         running,     observed>,
  From<prompting>  ::On<allow_path,       offer_blocks,      say_blocked,      blocked,     assumed>,

  From<elsewhere>  ::On<operate,          always,            say_out_of_scope, elsewhere,   documented>,
  From<blocked>    ::On<operate,          always,            say_blocked,      blocked,     documented>,
  From<barred>     ::On<operate,          always,            say_blocked,      blocked,     observed>,
  Live             ::On<operate,          blocks,            say_blocked,      blocked,     documented>,
  From<opted_out>  ::On<operate,          runs_freely,       run_outside,      opted_out,   documented>,
  From<opted_out>  ::On<operate,          server_in_doubt,   say_unspecified,  opted_out,   observed>,
  From<opted_out>  ::On<operate,          server_is_down,    say_unavailable,  opted_out,   observed>,
  From<declined>   ::On<operate,          runs_freely,       run_outside,      declined,    documented>,
  From<declined>   ::On<operate,          server_in_doubt,   say_unspecified,  declined,    observed>,
  From<declined>   ::On<operate,          server_is_down,    say_unavailable,  declined,    observed>,
  Working          ::On<operate,          unconfined,        run_outside,      running,     documented>,
  Working          ::On<operate,          fails_and_waits,   say_unavailable,  unavailable, documented>,
  Working          ::On<operate,          fails_this_time,   say_unavailable,  running,     observed>,
  Working          ::On<operate,          server_in_doubt,   say_unspecified,  running,     observed>,
  Working          ::On<operate,          prompts,           apply_and_ask,    prompting,   documented>,
  From<running>    ::On<operate,          needs_no_answer,   run_outside,      running,     observed>,
  Working          ::On<operate,          never_prompts,     apply_policy,     running,     documented>,
  From<unavailable>::On<operate,          unconfined,        run_outside,      unavailable, documented>,
  From<unavailable>::On<operate,          nowhere_to_run,    say_unavailable,  unavailable, documented>,
  From<unavailable>::On<operate,          server_in_doubt,   say_unspecified,  unavailable, assumed>,
  From<unavailable>::On<operate,          in_process,        apply_policy,     unavailable, observed>,

  Live             ::On<input,            block_latches,     nothing,          barred,      observed>,
  From<prompting>  ::On<input,            typing_cancels,    nothing,          running,     observed>,

  From<prompting>  ::On<managed_changed,  still_bound,       nothing,          running,     assumed>,
  Working          ::On<managed_changed,  freed_to_decline,  nothing,          declined,    observed>,
  From<opted_out>  ::On<managed_changed,  ban_revokes,       nothing,          running,     assumed>,
  From<opted_out>  ::On<managed_changed,  opt_out_lapses,    nothing,          running,     observed>,
  From<unavailable>::On<managed_changed,  unwanted,          nothing,          running,     assumed>,
  From<declined>   ::On<managed_changed,  must_comply,       nothing,          running,     assumed>>;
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
  } else if (trigger == Trigger(Notice::input)) {
    machine.process_event(lifecycle::Event<Notice::input>{&turn});
  }

  turn.session.phase = lifecycle::phase_of_id[state];
  lifecycle::settle(turn);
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
