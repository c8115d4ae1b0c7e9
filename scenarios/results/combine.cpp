#include "scenarios/results/combine.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <tuple>
#include <utility>

namespace sandcheck {
namespace {

template <class Item>
void move_to_end(std::vector<Item>& whole, std::vector<Item>& part) {
  std::ranges::move(part, std::back_inserter(whole));
}

template <class Item>
void add_distinct(std::vector<Item>& whole, const std::vector<Item>& part) {
  for (const Item& item : part) {
    if (std::ranges::find(whole, item) == whole.end()) whole.push_back(item);
  }
}

void join_phrase(std::string& whole, const std::string& part) {
  if (whole.find(part) == std::string::npos) whole += whole.empty() ? part : "; " + part;
}

void join_runs(RunResult& whole, RunResult& part) {
  for (const auto field : {&Subject::backend, &Subject::version, &Subject::os, &Subject::description}) {
    join_phrase(whole.subject.*field, part.subject.*field);
  }
  move_to_end(whole.scenarios, part.scenarios);
  for (Mismatch& mismatch : part.mismatches) {
    const auto same = std::ranges::find(whole.mismatches, mismatch.cause, &Mismatch::cause);
    if (same == whole.mismatches.end()) {
      whole.mismatches.push_back(std::move(mismatch));
    } else {
      move_to_end(same->scenario_ids, mismatch.scenario_ids);
    }
  }
  add_distinct(whole.notes, part.notes);
  whole.interrupted |= part.interrupted;
}

void join_checks(CheckResult& whole, CheckResult& part) {
  join_phrase(whole.design, part.design);
  join_phrase(whole.scope, part.scope);
  whole.states += part.states;
  whole.complete &= part.complete;
  move_to_end(whole.properties, part.properties);
  move_to_end(whole.universes, part.universes);
  move_to_end(whole.assumptions, part.assumptions);
  add_distinct(whole.notes, part.notes);
}

void join_suites(SuiteFacts& whole, SuiteFacts& part) {
  whole.generated += part.generated;
  move_to_end(whole.coverage, part.coverage);
}

void join_row_uses(std::vector<std::size_t>& whole, const std::vector<std::size_t>& part) {
  whole.resize(std::max(whole.size(), part.size()));
  std::ranges::transform(part, whole, whole.begin(), std::plus());
}

void join_faults(FaultScore& whole, FaultScore& part) {
  const auto among = [](const std::vector<Fault>& faults) {
    return [&faults](Fault fault) { return std::ranges::find(faults, fault) != faults.end(); };
  };
  add_distinct(whole.caught, part.caught);
  add_distinct(whole.missed, part.missed);
  std::erase_if(whole.missed, among(whole.caught));
}

template <class Piece>
void join(std::optional<Piece>& whole, std::optional<Piece>& part, void (*join_pieces)(Piece&, Piece&)) {
  if (whole && part) {
    join_pieces(*whole, *part);
  } else if (part) {
    whole = std::move(part);
  }
}

/// The shards of one suite, by their numbers.
struct ShardSet {
  Shard shard;
  std::map<std::size_t, StoredFindings> parts;
};

void require_every_shard(const ShardSet& set) {
  std::vector<std::string> missing;
  for (std::size_t index = 1; index <= set.shard.count; ++index) {
    if (!set.parts.contains(index)) missing.push_back(fmt::format("{}/{}", index, set.shard.count));
  }
  if (missing.empty()) return;
  throw BadInput(
      {set.parts.begin()->second.file},
      fmt::format("its suite is missing {}: {}", counted(missing.size(), "shard"), fmt::join(missing, ", ")),
      "give every shard, all made from the same scenarios on the same backend");
}

Findings join_shards(ShardSet set) {
  require_every_shard(set);
  Findings whole;
  std::vector<std::vector<ScenarioResult>> hands;
  for (auto& [index, part] : set.parts) {
    Findings& findings = part.findings;
    if (findings.run) hands.push_back(std::exchange(findings.run->scenarios, {}));
    join(whole.run, findings.run, join_runs);
    join(whole.faults, findings.faults, join_faults);
    // Every shard of `verify` makes the same search and the same suite, unless a limit stopped it.
    if (!whole.check || (findings.check && exit_of(*findings.check) != Exit::held))
      whole.check = findings.check;
    whole.suite = findings.suite;
    whole.row_uses = findings.row_uses;
  }
  RunResult& run = whole.run ? *whole.run : whole.run.emplace();
  run.scenarios = gather(std::move(hands));
  if (run.scenarios.size() != set.shard.suite_size && !run.interrupted) {
    throw BadInput({set.parts.begin()->second.file},
                   fmt::format("the shards hold {}, but their suite has {}",
                               counted(run.scenarios.size(), "scenario"), set.shard.suite_size),
                   "run the shards again");
  }
  return whole;
}

void hold_labels_to_steps(RunResult& run) {
  for (ScenarioResult& scenario : run.scenarios)
    scenario.label = worse(scenario.label, worst_label(scenario.steps));
}

void require_mergeable(const StoredFindings& part) {
  const Findings& findings = part.findings;
  if (findings.receipt) {
    throw BadInput({part.file}, "a receipt is the record of one run", "give it to `report` alone");
  }
  if (findings.run && findings.run->scenarios.empty() && !findings.shard) {
    throw BadInput({part.file}, "nothing ran in this result", "run it again, or leave it out");
  }
}

}  // namespace

Findings combine(std::vector<StoredFindings> parts) {
  for (StoredFindings& part : parts) {
    if (part.findings.run) hold_labels_to_steps(*part.findings.run);
  }
  if (parts.size() == 1 && !parts.front().findings.shard) return std::move(parts.front().findings);
  std::vector<Findings> wholes;
  std::map<std::tuple<std::string, std::size_t, std::string>, ShardSet> sets;
  for (StoredFindings& part : parts) {
    require_mergeable(part);
    if (!part.findings.shard || !part.findings.run) {
      wholes.push_back(std::move(part.findings));
      continue;
    }
    const Shard shard = *part.findings.shard;
    ShardSet& set = sets[{shard.suite_digest, shard.count, part.findings.run->subject.backend}];
    set.shard = shard;
    if (const auto twin = set.parts.find(shard.index); twin != set.parts.end()) {
      throw BadInput({part.file},
                     fmt::format("shard {}/{} is also in {}", shard.index, shard.count, twin->second.file),
                     "give each shard once");
    }
    set.parts.emplace(shard.index, std::move(part));
  }
  for (auto& [suite, set] : sets) wholes.push_back(join_shards(std::move(set)));

  Findings merged;
  for (Findings& findings : wholes) {
    join(merged.check, findings.check, join_checks);
    join(merged.suite, findings.suite, join_suites);
    join(merged.faults, findings.faults, join_faults);
    join(merged.run, findings.run, join_runs);
    join_row_uses(merged.row_uses, findings.row_uses);
  }
  return merged;
}

}  // namespace sandcheck
