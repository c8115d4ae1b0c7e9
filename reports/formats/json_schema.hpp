#pragma once

// The stored form of results, stated once for the writer and the reader. Each `members` names a type's keys:
//   io(key, field)           always written, and must be there
//   io.usual(key, field)     always written, but may be missing
//   io.sparse(key, field)    written unless empty, zero or false
//   io.derived(key, value)   written, and never read
// Durations are left out, so that two runs of the model give the same bytes.

#include <concepts>

#include "scenarios/results/findings.hpp"

namespace sandcheck::reports {

/// Goes up when a key changes its meaning or goes away.
inline constexpr std::uint64_t json_format_version = 1;

/// `Type` for the reader and `const Type` for the writer.
template <class Given, class Type>
concept Either = std::same_as<std::remove_const_t<Given>, Type>;

void members(auto& io, Either<Evidence> auto& evidence) {
  io.sparse("command", evidence.command);
  io.sparse("exit_status", evidence.exit_status);
  io.sparse("error", evidence.error);
  io.sparse("time", evidence.time);
  io.sparse("before", evidence.before);
  io.sparse("after", evidence.after);
  io.sparse("log_line", evidence.log_line);
  io.sparse("enforced_by", evidence.enforced_by);
  io.sparse("control", evidence.control);
  io.sparse("output", evidence.output);
}

void members(auto& io, Either<StepResult> auto& step) {
  io("text", step.text);
  io("expected", step.expected);
  io.usual("observed", step.observed);
  io("result", step.label);
  io.sparse("session", step.session);
  io.sparse("line", step.line);
  io.sparse("by_effect", step.by_effect);
  io.sparse("unspecified", step.unspecified);
  io.sparse("reason", step.reason);
  io.sparse("evidence", step.evidence);
}

void members(auto& io, Either<ScenarioResult> auto& scenario) {
  io.usual("id", scenario.id);
  io("title", scenario.title);
  io("result", scenario.label);
  io.sparse("file", scenario.location.file);
  io.sparse("line", scenario.location.line);
  io("steps", scenario.steps);
}

void members(auto& io, Either<Mismatch> auto& mismatch) {
  io("cause", mismatch.cause);
  io("scenario", mismatch.scenario);
  io.sparse("behaves_as", mismatch.behaves_as);
  io("scenario_ids", mismatch.scenario_ids);
  io("run", mismatch.result);
}

void members(auto& io, Either<Totals> auto& totals) {
  io("pass", totals.pass);
  io("fail", totals.fail);
  io("inconclusive", totals.inconclusive);
  io("unsupported", totals.unsupported);
  io("steps", totals.steps);
  io("by_effect", totals.by_effect);
}

void members(auto& io, Either<RunResult> auto& run) {
  io.usual("subject", run.subject.description);
  io.usual("backend", run.subject.backend);
  io.usual("backend_version", run.subject.version);
  io.usual("os", run.subject.os);
  io.derived("totals", totals_of(run));
  io.usual("interrupted", run.interrupted);
  io.usual("notes", run.notes);
  io.usual("mismatches", run.mismatches);
  io("scenarios", run.scenarios);
}

void members(auto& io, Either<StoryStep> auto& step) {
  io("text", step.text);
  io("outcome", step.outcome);
  io.sparse("session", step.session);
  io.sparse("changes", step.changes);
  io.sparse("setup", step.is_setup);
}

void members(auto& io, Either<Witness> auto& witness) {
  io("shows", witness.moral);
  io("scenario", witness.scenario);
  io("steps", witness.story);
}

void members(auto& io, Either<PropertyResult> auto& property) {
  io("name", property.name);
  io("result", property.standing);
  io.usual("claim", property.claim);
  io.usual("required", property.required);
  io.derived("counterexample", property.witness ? property.witness->scenario : std::string());
  io.sparse("story", property.witness);
}

void members(auto& io, Either<UniverseResult> auto& universe) {
  io("name", universe.name);
  io("sessions", universe.sessions);
  io("states", universe.states);
  io("complete", universe.complete);
  io("varied", universe.varied);
  io("probes", universe.probes);
}

void members(auto& io, Either<Assumption> auto& assumption) {
  io("option", assumption.option);
  io("value", assumption.value);
  io("other_value", assumption.other_value);
  io("question", assumption.question);
  io("dependents", assumption.dependents);
  io.derived("scenario", assumption.test ? assumption.test->scenario : std::string());
  io.sparse("story", assumption.test);
}

void members(auto& io, Either<CheckResult> auto& check) {
  io.usual("design", check.design);
  io.sparse("covers", check.scope);
  io("states", check.states);
  io("complete", check.complete);
  io.usual("notes", check.notes);
  io("properties", check.properties);
  io.usual("universes", check.universes);
  io.sparse("assumptions", check.assumptions);
}

void members(auto& io, Either<Coverage> auto& coverage) {
  io("criterion", coverage.criterion);
  io("covered", coverage.covered);
  io("reachable", coverage.reachable);
  io("uncovered", coverage.uncovered);
  io("unreachable", coverage.unreachable);
}

void members(auto& io, Either<SuiteFacts> auto& suite) {
  io("generated", suite.generated);
  io.sparse("seed", suite.seed);
  io.usual("coverage", suite.coverage);
}

void members(auto& io, Either<FaultScore> auto& score) {
  io("caught", score.caught);
  io("missed", score.missed);
}

void members(auto& io, Either<Shard> auto& shard) {
  io("index", shard.index);
  io("count", shard.count);
  io("suite_size", shard.suite_size);
  io("suite_digest", shard.suite_digest);
}

void members(auto& io, Either<PolicyLine> auto& line) {
  io("setting", line.setting);
  io("requested", line.requested);
  io("effective", line.effective);
}

void members(auto& io, Either<DeclinedBypass> auto& bypass) {
  io("row", bypass.row);
  io("step", bypass.step);
}

void members(auto& io, Either<Receipt> auto& receipt) {
  io("scope", receipt.scope);
  io("time", receipt.time);
  io("reviewer", receipt.reviewer);
  io("bypass_approver", receipt.bypass_approver);
  io("policy", receipt.policy);
  io("exceptions_declined", receipt.declined);
  io("limits", receipt.limits);
  io("required_rows", receipt.required_rows);
  io("rows_not_run", receipt.rows_not_run);
  io.sparse("broken_promises", receipt.broken_promises);
}

/// A check or a run alone lies at the top; the two together each have a key.
void members(auto& io, Either<Findings> auto& findings) {
  io.usual("sandcheck", findings.tool_version);
  io.sparse("shard", findings.shard);
  io.sparse("faults", findings.faults);
  io.sparse("row_uses", findings.row_uses);
  if (findings.receipt) members(io, *findings.receipt);
  if (findings.suite) members(io, *findings.suite);
  if (findings.check && findings.run) {
    io("check", *findings.check);
    io("replay", *findings.run);
  } else if (findings.check) {
    members(io, *findings.check);
  } else if (findings.run) {
    members(io, *findings.run);
  }
}

}  // namespace sandcheck::reports
