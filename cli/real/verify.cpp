#include <algorithm>

#include "cli/generate.hpp"
#include "cli/output.hpp"
#include "cli/real/backend_flags.hpp"
#include "cli/search.hpp"

namespace sandcheck::cli {
namespace {

/// Where some universes are Linux's, the others' rules stay with the model.
void keep_replayable(std::vector<Universe>& universes, Notes& notes) {
  const auto is_foreign = [](const Universe& universe) {
    return platform_of(universe.setup.header) != Platform::linux_os;
  };
  if (std::ranges::all_of(universes, is_foreign) || std::erase_if(universes, is_foreign) == 0) return;
  notes.emplace_back("The rules of macOS and Windows were checked on the model, and not replayed.");
}

class VerifyCommand : public Command {
 public:
  void declare(Flags& flags) override {
    universes_.declare(flags);
    search_.declare(flags);
    cover_.declare(flags);
    backend_.declare_for_replay(flags);
    output_.declare_for_runs(flags);
  }

  Exit run() override {
    const real::Backend backend = backend_.backend();
    Inputs inputs = universes_.read_inputs();

    std::vector<Universe> universes = universes_.read(inputs, backend.profile);
    const sim::CheckOptions search = search_.read(backend_.jobs(), output_.progress());
    sim::GenerateOptions cover = cover_.read();
    cover.staging = backend.staging;
    cover.jobs = backend_.jobs();
    if (backend.wants_small_suite && !cover_.any()) cover.minimal = cover.with_path_rules = true;
    output_.prepare();

    CheckResult checked = check_with_notes(universes, search, inputs);
    universes_.add_for_suite(universes, inputs);
    keep_replayable(universes, checked.notes);
    if (const Progress progress = output_.progress()) progress("generating", 0, 1);
    const Suite suite = sim::generate(universes, cover);
    RunResult replayed = backend_.replay(output_.take_shard(suite.scenarios), output_.progress());
    return output_.deliver(Findings{.check = std::move(checked),
                                    .suite = facts_of(suite),
                                    .faults = suite.faults,
                                    .row_uses = suite.row_uses,
                                    .run = std::move(replayed)});
  }

 private:
  UniverseFlags universes_;
  SearchFlags search_;
  CoverFlags cover_;
  BackendFlags backend_;
  OutputFlags output_;
};

}  // namespace

std::unique_ptr<Command> verify_command() { return std::make_unique<VerifyCommand>(); }

}  // namespace sandcheck::cli
