#include "model/profiles/profiles.hpp"

namespace sandcheck {

const std::vector<Profile>& profiles() {
  using enum Mark;
  using enum Property;
  // clang-format off
  static const std::vector<Profile> table{
    {.name = "app",
     .product = Product::app,
     .values = {{"command-scope session",     documented},
                {"command-reloads no",        assumed},
                {"choice-on-restart kept",    documented},
                {"off-when-required refused", documented},
                {"broken-host fail",          documented},
                {"workspace-grant whole",     documented},
                {"default-on-restart reread", assumed},
                {"ban-revokes-opt-out yes",   assumed},
                {"grant-in-deny denied",      documented},
                {"managed-readonly filters",  documented}},
     .not_promised = {managed_only_tightens},
     .seen_otherwise = {"grant-in-deny granted"}},
    {.name = "cli",
     .product = Product::cli,
     .values = {{"command-scope saved",       documented},
                {"command-reloads yes",       observed},
                {"choice-on-restart dropped", assumed},
                {"off-when-required opt-out", documented},
                {"broken-host decline",       documented},
                {"workspace-grant cwd",       documented},
                {"default-on-restart reread", observed},
                {"ban-revokes-opt-out yes",   assumed},
                {"grant-in-deny denied",      documented},
                {"managed-readonly filters",  documented}},
     .not_promised = {managed_only_tightens, session_command_leaves_default, choice_survives_restart, fails_closed},
     .seen_otherwise = {"grant-in-deny granted"}}};
  // clang-format on
  return table;
}

}  // namespace sandcheck
