#include <boost/algorithm/string/replace.hpp>

#include "sim/check/check.hpp"

#include <algorithm>

#include "model/faults/faults.hpp"
#include "scenarios/settings/settings_file.hpp"
#include "sim/questions/universes.hpp"
#include "sim/questions/what_if.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/program.hpp"
#include "tests/support/scenarios.hpp"

namespace sandcheck::testing {
namespace {

using Names = std::vector<std::string>;

Names standing_as(const CheckResult& result, Standing standing) {
  Names names;
  for (const PropertyResult& property : result.properties) {
    if (property.standing == standing) names.push_back(property.name);
  }
  return names;
}

const PropertyResult& trace_by_name(const CheckResult& result, std::string_view name) {
  const auto found = std::ranges::find(result.properties, name, &PropertyResult::name);
  REQUIRE(found != result.properties.end());
  return *found;
}

Witness witness_for(const CheckResult& result, std::string_view name) {
  const auto& witness = trace_by_name(result, name).witness;
  REQUIRE(witness.has_value());
  return witness.value_or(Witness());
}

std::ptrdiff_t steps_after_setup(const Witness& witness) {
  return std::ranges::count(witness.story, false, &StoryStep::is_setup);
}

CheckResult check_text(std::string_view text, const sim::CheckOptions& options = {}) {
  return sim::check(std::vector{parse_universe(text)}, options);
}

CheckResult check_built_in(const Header& header, sim::CheckOptions options = {}) {
  options.jobs = 2;
  return sim::check(sim::built_in_universes({header}), options);
}

std::shared_ptr<const Settings> sample_settings(const std::string& name, Side side) {
  return std::make_shared<const Settings>(
      read_settings(source_file("scenarios/library/settings/" + name), side).settings);
}

}  // namespace

TEST_CASE("The built-in universes exercise every property, and refute only those not promised") {
  const CheckResult app = check_built_in({});
  CHECK(standing_as(app, Standing::holds).size() == 19);
  CHECK(standing_as(app, Standing::not_promised) ==
        Names{"managed-only-tightens", "no-process-outlives-confinement"});
  CHECK(exit_of(app) == Exit::held);

  const CheckResult cli = check_built_in({"cli-documented"});
  CHECK(standing_as(cli, Standing::holds).size() == 17);
  const Names unpromised = standing_as(cli, Standing::not_promised);
  CHECK(unpromised == Names{"session-command-leaves-default", "choice-survives-restart", "fails-closed",
                            "managed-only-tightens"});
  for (const std::string& name : unpromised) CHECK(failures_in(witness_for(cli, name).scenario) == "");

  CHECK(
      standing_as(check_built_in(with_value(Header(), "managed-readonly ignored")), Standing::holds).size() ==
      20);
  CHECK(exit_of(check_built_in({}, {.required = {Property::managed_only_tightens}})) == Exit::broken);
}

TEST_CASE("What Copilot CLI breaks of its documentation is shown as such, with a witness", "[long]") {
  const CheckResult cli = check_built_in({"cli"});
  const Names broken = standing_as(cli, Standing::broken_promise);
  CHECK(broken == Names{"new-session-inherits", "restart-takes-saved-policy", "status-tells-truth",
                        "provisional-lifts", "managed-floor-holds", "deny-wins",
                        "no-process-outlives-confinement"});
  CHECK(exit_of(cli) == Exit::held);
  for (const std::string& name : broken) {
    INFO(name);
    const std::string witness = witness_for(cli, name).scenario;
    CHECK(failures_in(witness) == "");
    CHECK(failures_in(boost::replace_first_copy(witness, "profile cli", "profile cli-documented")) != "");
  }
}

TEST_CASE("A settings file that Copilot CLI ignores or undercuts does not pass", "[long]") {
  const Scratch scratch;
  const auto status_with = [&](const std::string& policy, const std::string& flags) {
    scratch.write("s.json", R"({"sandbox": {"enabled": true, "userPolicy": )" + policy + "}}");
    return scratch.run("sandcheck check --sessions 1 --settings s.json " + flags).status;
  };
  CHECK(status_with(R"({"network": {"blockedHosts": ["203.0.113.0/24"]}})", "") == 1);
  CHECK(status_with(R"({"network": {"blockedHosts": ["203.0.113.0/24"]}})", "--profile cli-documented") == 0);
  CHECK(status_with(R"({"filesystem": {"deniedPaths": ["~/.m2"]}})", "--profile cli") == 1);
  CHECK(status_with(R"({"filesystem": {"deniedPaths": ["~/.ssh"]}})", "--profile cli") == 0);
}

TEST_CASE("The search finds both real weaknesses in at most five steps") {
  const CheckResult carve_out =
      sim::check(std::vector{read_universe(source_file("scenarios/library/universes/carve-out.universe"))});
  CHECK(standing_as(carve_out, Standing::violated) == Names{"managed-only-tightens"});
  CHECK(steps_after_setup(witness_for(carve_out, "managed-only-tightens")) <= 5);

  const CheckResult granted = check_built_in(with_value(Header(), "grant-in-deny granted"));
  CHECK(standing_as(granted, Standing::violated) == Names{"managed-floor-holds", "deny-wins"});
  CHECK(steps_after_setup(witness_for(granted, "deny-wins")) <= 5);
}

TEST_CASE("Each fault is refuted by a scenario that the real rules do not share") {
  const Fault fault = GENERATE(from_range(every<Fault>));
  const auto [profile, any] = GENERATE(std::pair("app", true), std::pair("cli-documented", false));
  INFO(word(fault) << " in " << profile);
  const CheckResult result = check_built_in({profile}, {.any_sessions = any, .fault = fault});
  const std::string_view property = word(model::property_broken_by(fault));
  CHECK(trace_by_name(result, property).standing == Standing::violated);
  CHECK(failures_in(witness_for(result, property).scenario, fault) == "");
  CHECK(failures_in(witness_for(result, property).scenario) != "");
}

TEST_CASE("A choice is remembered even where the session's state forgets it") {
  const std::string universe = "profile cli-documented\nsessions ";
  CHECK(trace_by_name(check_text(universe + "1"), "choice-survives-restart").standing == Standing::holds);
  // It takes a second session to move the default from under the first.
  CHECK(trace_by_name(check_text(universe + "2"), "choice-survives-restart").standing ==
        Standing::not_promised);
}

TEST_CASE("A property whose premise never occurs is not exercised, and is no pass if required") {
  const CheckResult result = check_text("sessions 1\nprobe read /srv/a");
  CHECK(standing_as(result, Standing::not_exercised) ==
        Names{"sessions-are-isolated", "bypass-ban-holds", "provisional-lifts", "managed-floor-holds",
              "managed-only-tightens", "deny-wins", "no-process-outlives-confinement",
              "added-path-stays-confined", "session-steps-save-nothing", "new-conversation-ends-opt-out"});
  CHECK(exit_of(result) == Exit::held);
  CHECK(exit_of(check_text("sessions 1\nrequire deny-wins")) == Exit::no_verdict);
}

TEST_CASE("The user's own claims are proved, refuted or found idle") {
  const CheckResult result = check_text(R"(
vary project add denied ~/app/keys
vary managed bypass off
probe read ~/app/keys/id.txt
always "prompts are confined": prompt is open implies status is sandboxed
always "idle": status is sandboxed implies host is broken implies stale
never "stale": stale
sometimes "opts out": status is opted-out
sometimes "blocks": status is blocked
after "restart refreshes" /restart-session: not stale
after "command refreshes" /sandbox on: not stale
after "ban closes prompts" managed bypass off: not prompt is open
after "retry" retry: stale
)",
                                        {.only_claims = true});
  CHECK(standing_as(result, Standing::holds) ==
        Names{"prompts are confined", "opts out", "restart refreshes", "ban closes prompts"});
  CHECK(standing_as(result, Standing::violated) == Names{"stale", "blocks", "command refreshes"});
  CHECK(standing_as(result, Standing::not_exercised) == Names{"idle", "retry"});
  CHECK(steps_after_setup(witness_for(result, "stale")) == 2);
  CHECK(steps_after_setup(witness_for(result, "command refreshes")) == 3);
  CHECK_THAT(witness_for(result, "opts out").scenario,
             mentions("A disable-sandbox => allow\nA status => opted-out"));
}

TEST_CASE("A claim that rests on an unspecified operation has no verdict") {
  const std::string claim = "\nnever \"no local\": status is sandboxed and can connect localhost";
  const CheckResult in_doubt = check_text("project local off" + claim);
  CHECK(trace_by_name(in_doubt, "no local").standing == Standing::unknown);
  CHECK_THAT(in_doubt.notes.at(0), mentions("`no local` rests on"));
  CHECK(exit_of(check_text("project local off\nproject outbound off" + claim)) == Exit::held);
}

TEST_CASE("A claim is not exercised if what the universe never varies is enough to settle it") {
  const auto [lines, standing] = GENERATE(table<std::string, Standing>({
      {"never \"x\": host is broken and can read /x", Standing::not_exercised},
      {"vary host broken\nnever \"x\": host is no-deny and can read /x", Standing::not_exercised},
      {"always \"x\": project git is on or can git", Standing::not_exercised},
      {"after \"x\" /restart-session: not stale", Standing::not_exercised},
      {"project git off\nnever \"x\": project git is off and status is sandboxed and can git",
       Standing::holds},
      {"vary managed bypass off\nafter \"x\" managed bypass off: managed bypass is off", Standing::holds},
  }));
  CAPTURE(lines);
  CHECK(trace_by_name(check_text(lines), "x").standing == standing);
}

TEST_CASE("Undoing a step restores what the set-up had, unset or empty") {
  const std::string setup = "sessions 1\nproject sandbox on\nproject add readwrite /data\n";
  const std::string claim = "\nnever \"open\": status is sandboxed and can write /data/a";
  const auto standing = [&](const std::string& lines) {
    return trace_by_name(check_text(setup + lines + claim), "open").standing;
  };
  CHECK(standing("managed empty readwrite\nvary managed add readwrite /opt") == Standing::holds);
  CHECK(standing("managed add readwrite /opt\nvary managed remove readwrite /opt") == Standing::violated);
  CHECK(standing("managed add readwrite /opt\nvary managed empty readwrite") == Standing::holds);
}

TEST_CASE("A set-up step that is refused, or starts too many sessions, is bad input") {
  CHECK_THROWS_WITH(check_text("start A\nA cancel"), mentions("refused"));
  CHECK_THROWS_WITH(check_text("sessions 1\nstart A\nstart B"), mentions("only 1 may exist"));
}

TEST_CASE("A search that would pass its memory claims nothing") {
  const std::vector bench{read_universe(source_file("scenarios/library/universes/bench.universe"))};
  const auto [sessions, bytes] = GENERATE(std::pair(3U, 1U << 14U), std::pair(40U, 1U << 23U));
  const CheckResult result = sim::check(bench, {.sessions = sessions, .max_memory = bytes});
  CHECK_FALSE(result.complete);
  CHECK(result.states > 0);
  CHECK(standing_as(result, Standing::unknown).size() == count_of<Property>);
  CHECK(exit_of(result) == Exit::no_verdict);
  CHECK_THAT(result.notes.at(0), mentions("cut"));
}

TEST_CASE("A universe that no memory could hold is given up early") {
  std::string text;
  for (int i = 0; i < 40; ++i) text += "vary project add denied /" + std::to_string(i) + '\n';
  const CheckResult result = check_text(text, {.max_memory = std::uint64_t{1} << 40U});
  CHECK(exit_of(result) == Exit::no_verdict);
  CHECK(result.states < 1'000'000);
}

TEST_CASE("The universes of a managed file vary what any user might add") {
  const Header observed = with_value(Header(), "grant-in-deny granted");
  const auto weak = sample_settings("managed-weak.json", Side::managed);
  const auto strict = sample_settings("managed-strict.json", Side::managed);
  CHECK(exit_of(sim::check(sim::derived_universes({observed, {nullptr, weak}}))) == Exit::broken);

  const CheckResult result = sim::check(sim::derived_universes({{}, {nullptr, weak}}));
  CHECK(standing_as(result, Standing::not_promised) == Names{"managed-only-tightens"});
  CHECK_THAT(result.design, mentions("linux, macos, windows"));

  // With its grants capped, only a session that starts inside a denied folder could open one.
  CHECK(exit_of(sim::check(sim::derived_universes({observed, {nullptr, strict}}))) == Exit::held);
}

TEST_CASE("However deeply entries nest, their universes stay few") {
  Settings deep;
  std::string path;
  for (int depth = 0; depth < 200; ++depth) deep.add(path_lists[depth % 3], path += "/d");
  const std::vector universes = sim::derived_universes({{}, {std::make_shared<const Settings>(deep)}});
  CHECK(universes.size() < 60);
  CHECK(exit_of(sim::check(universes, {.jobs = 2})) == Exit::held);
}

TEST_CASE("Each assumed option comes with what depends on it, and a scenario to settle it", "[long]") {
  const std::vector universes = sim::built_in_universes();
  const auto assumptions = sim::assumptions_of(universes, {.jobs = 2}, sim::check(universes));
  const auto dependents_of = [&](std::string_view option) {
    const auto found = std::ranges::find(assumptions, option, &Assumption::option);
    REQUIRE(found != assumptions.end());
    return found->dependents;
  };
  CHECK(dependents_of("default-on-restart").empty());
  CHECK(dependents_of("ban-revokes-opt-out") == Names{"bypass-ban-holds becomes violated"});
  for (const Assumption& one : assumptions) {
    INFO(one.option);
    // The app has no separate grant of .git, so that option cannot show.
    CHECK(one.test.has_value() == (one.option != "git-grant"));
    if (!one.test) continue;
    std::string text = one.test.value_or(Witness()).scenario;
    CHECK(failures_in(text) == "");
    CHECK(failures_in(
              text.insert(text.find('\n') + 1, "option " + one.option + " " + one.other_value + "\n")) != "");
  }
}

}  // namespace sandcheck::testing
