#include "model/profiles/profiles.hpp"

namespace sandcheck {
namespace {

using enum Mark;
using enum Platform;
using enum Property;
using Values = std::vector<MarkedValue>;

Values with(Values base, const Values& changes) {
  base.insert(base.end(), changes.begin(), changes.end());
  return base;
}

// clang-format off
/// What the documentation says, or we assume, of both products.
Values common_values() {
  return {{"default-on-restart reread",    assumed},
          {"ban-revokes-opt-out yes",      assumed},
          {"grant-in-deny denied",         documented},
          {"managed-readonly filters",     documented},
          {"managed-reload replaces",      assumed},
          {"host-check current",           assumed},
          {"failed-start waits",           documented},
          {"blocked-session restarts",     documented},
          {"bypass-when-blocked blocked",  documented},
          {"opt-out-status tracked",       documented},
          {"refused-command keeps-prompt", assumed},
          {"session-switch accepted",      assumed},
          {"forced-policy saved",          assumed},
          {"servers current",              assumed},
          {"rejected-user-file applied",   assumed},
          {"rejected-managed applied",     assumed},
          {"hidden-cwd runs",              assumed},
          {"readable-grants fill-gaps",    assumed},
          {"tool-paths same",              assumed},
          {"git-grant always",             assumed},
          {"renamed-parent denied",        assumed},
          {"linked-grant text",            assumed},
          {"prompts any-denial",           assumed},
          {"loopback shared",              assumed},
          {"lan by-local",                 documented},
          {"ipv6 routed",                  assumed},
          {"token-mask always",            documented},
          {"lent-credentials any-caller",  assumed}};
}

Values app_values() {
  return with(common_values(),
              {{"command-scope session",     documented},
               {"command-reloads no",        assumed},
               {"choice-on-restart kept",    documented},
               {"off-when-required refused", documented},
               {"broken-host fail",          documented},
               {"workspace-grant whole",     documented},
               {"detached-process survives", assumed}});
}

Values documented_cli_values() {
  return with(common_values(),
              {{"command-scope saved",       documented},
               {"command-reloads yes",       observed},
               {"choice-on-restart dropped", assumed},
               {"off-when-required opt-out", documented},
               {"broken-host decline",       documented},
               {"workspace-grant cwd",       documented},
               {"default-on-restart reread", observed},
               {"detached-process ended",    assumed}});
}

/// What comes from Linux's mounts and namespaces is not carried over to other platforms.
Values observed_cli_values() {
  return with(documented_cli_values(),
              {{"command-scope saved-unless-required", observed},
               {"command-reloads unless-required",     observed},
               {"choice-on-restart flag-kept",         observed},
               {"ban-revokes-opt-out yes",             observed},
               {"grant-in-deny commands",              observed},
               {"grant-in-deny commands",              assumed,    windows},
               {"grant-in-deny denied",                documented, macos},
               {"managed-reload tightens",             observed},
               {"host-check at-launch",                observed},
               {"failed-start retries",                observed},
               {"blocked-session latched",             observed},
               {"bypass-when-blocked runs",            observed},
               {"opt-out-status forgotten",            observed},
               {"refused-command closes-prompt",       observed},
               {"session-switch refused-below-managed", observed},
               {"forced-policy bare",                  observed},
               {"servers long-lived",                  observed},
               {"detached-process survives",           observed},
               {"rejected-user-file void",             observed},
               {"rejected-managed dropped",            observed},
               {"hidden-cwd fails",                    observed,   linux_os},
               {"readable-grants compete",             observed},
               {"tool-paths by-caller",                observed},
               {"git-grant from-subfolder",            observed},
               {"renamed-parent allowed",              observed,   linux_os},
               {"linked-grant followed",               observed,   linux_os},
               {"prompts recognised",                  observed,   linux_os},
               {"loopback private",                    observed,   linux_os},
               {"lan by-outbound",                     observed,   linux_os},
               {"ipv6 proxy-only",                     observed,   linux_os},
               {"token-mask shell-with-gh",            observed},
               {"lent-credentials shell",              observed}});
}
// clang-format on

}  // namespace

const std::vector<Profile>& profiles() {
  static const std::vector not_promised_by_cli{managed_only_tightens, session_command_leaves_default,
                                               choice_survives_restart, fails_closed};
  static const std::vector<Profile> table{
      {.name = "app",
       .product = Product::app,
       .values = app_values(),
       .not_promised = {managed_only_tightens, no_process_outlives_confinement},
       .seen_otherwise = {"grant-in-deny granted"}},
      {.name = "cli",
       .product = Product::cli,
       .values = observed_cli_values(),
       .not_promised = not_promised_by_cli,
       .broken_promises = {new_session_inherits, restart_takes_saved_policy, status_tells_truth,
                           provisional_lifts, managed_floor_holds, deny_wins,
                           no_process_outlives_confinement}},
      {.name = "cli-documented",
       .product = Product::cli,
       .values = documented_cli_values(),
       .not_promised = not_promised_by_cli,
       .seen_otherwise = {"grant-in-deny granted"}}};
  return table;
}

}  // namespace sandcheck
