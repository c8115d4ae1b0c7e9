#include "sim/questions/check_settings.hpp"

#include <algorithm>

#include "scenarios/results/stopwatch.hpp"
#include "sim/questions/claim_scope.hpp"
#include "sim/questions/requirements.hpp"
#include "sim/questions/scope.hpp"

namespace sandcheck::sim {
namespace {

/// Among the standings of one claim for several users, the highest is the claim's.
int rank_of(Standing standing) {
  if (standing == Standing::violated) return 3;
  if (standing == Standing::unknown) return 2;
  return standing == Standing::holds ? 1 : 0;
}

void check_claims_in_scope(CheckResult& result, const Universe& universe, CheckOptions options) {
  options.only_claims = true;
  CheckResult others = check(universes_in_scope(universe), options);
  result.states += others.states;
  result.universes.front().states += others.states;
  result.complete = result.complete && others.complete;
  for (std::string& note : others.notes) {
    if (std::ranges::count(result.notes, note) == 0) result.notes.push_back(std::move(note));
  }
  for (PropertyResult& other : others.properties) {
    PropertyResult& own = *std::ranges::find(result.properties, other.name, &PropertyResult::name);
    if (rank_of(other.standing) > rank_of(own.standing)) own = std::move(other);
  }
}

Proof proof_of_files(const Universe& universe, const Overrides& flags, bool is_derived, unsigned jobs) {
  std::vector<Step> setup;
  for (const Line& line : universe.setup.lines) setup.push_back(line.step);
  Proof proof =
      prove_promises({is_derived ? flags.header : universe.setup.header, flags.preload}, setup, jobs);
  if (proof.properties.empty() && universe.claims.empty()) {
    proof.properties.push_back(
        {"the files promise something",
         "The files turn the sandbox on, deny a path or limit hosts, or a universe has a `keep` line.",
         Standing::not_exercised, true});
  }
  return proof;
}

}  // namespace

CheckResult check_with_settings(std::span<const Universe> universes, const Configuration& configuration,
                                const CheckOptions& options) {
  const Stopwatch stopwatch;
  CheckResult result = check(universes, options);
  const Universe& universe = universes.front();
  const Overrides& flags = configuration.overrides;
  const bool has_files = flags.preload.project || flags.preload.managed;
  if (has_files && !universe.claims.empty()) check_claims_in_scope(result, universe, options);
  if (!has_files && universe.requirements.empty()) return result;

  Proof proof = universe.requirements.empty()
                    ? proof_of_files(universe, flags, universes.size() > 1, options.jobs)
                    : prove_requirements(universe);
  if (has_files) result.properties.push_back(files_are_read(configuration));
  std::ranges::move(proof.properties, std::back_inserter(result.properties));
  result.scope = std::move(proof.scope);
  if (has_files && !universe.claims.empty()) {
    result.scope +=
        ". The universe's own claims get these users and designs, on the machine that it describes";
  }
  result.seconds = stopwatch.seconds();
  return result;
}

}  // namespace sandcheck::sim
