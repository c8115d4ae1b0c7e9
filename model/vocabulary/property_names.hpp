#pragma once

#include "model/vocabulary/words.hpp"

namespace sandcheck {

SANDCHECK_WORDS(Property, running_session_keeps_policy, new_session_inherits, restart_takes_saved_policy,
                session_command_leaves_default, sessions_are_isolated, choice_survives_restart,
                opt_out_ends_on_restart, run_once_is_once, no_escape_without_approval, bypass_ban_holds,
                fails_closed, status_tells_truth, provisional_lifts, managed_floor_holds,
                managed_only_tightens, deny_wins, can_always_recover, no_process_outlives_confinement,
                added_path_stays_confined, session_steps_save_nothing, new_conversation_ends_opt_out)

/// Known-bad designs. Each breaks one property, which shows that the property can fail.
SANDCHECK_WORDS(Fault, edits_reach_running, default_retrofits, start_ignores_default,
                restart_keeps_stale_policy, command_writes_default, opt_out_leaks, restart_drops_choice,
                opt_out_survives_restart, run_once_sticks, cancel_runs, stale_prompt, fail_open,
                status_shows_default, provisional_sticks, user_overrides_managed, managed_grants_add,
                parent_grant_beats_deny, unavailable_forever, detach_escapes, allow_path_runs_outside,
                session_switch_saves, opt_out_survives_new, missing_denial_skipped)

}  // namespace sandcheck
