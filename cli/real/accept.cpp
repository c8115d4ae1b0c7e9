#include "real-backend/accept/accept.hpp"

#include "cli/output.hpp"
#include "cli/real/backend_flags.hpp"
#include "sim/explore/simulate.hpp"
#include "sim/questions/acceptance_rows.hpp"

namespace sandcheck::cli {
namespace {

class AcceptCommand final : public Command {
 public:
  void declare(Flags& flags) override {
    flags.texts("--require", "ROW", required_, "A row, by words of its title, that must not be unsupported");
    flags.text("--reviewer", "NAME", reviewer_, "Who reviews the receipt");
    flags.text("--bypass-approver", "NAME", bypass_approver_, "Who may approve a bypass");
    inputs_.declare(flags);
    backend_.declare(flags);
    output_.declare_for_results(flags);
  }

  Exit run() override {
    const real::Backend backend = backend_.backend();
    Inputs inputs = inputs_.read();
    if (!inputs.overrides.header.profile) inputs.overrides.header.profile = backend.profile;

    output_.prepare();
    warn(inputs.notes);
    // The protocol's own rows use no file, and try the machine. The files are judged as Copilot CLI reads
    // them.
    Inputs files = inputs;
    if (!files.overrides.header.profile) files.overrides.header.profile = observed_profile;
    auto [rows, receipt] =
        real::accept({inputs.overrides, required_, reviewer_.value_or(""), bypass_approver_.value_or(""),
                      output_.progress(), sim::restriction_rows(files.overrides), backend_.jobs()},
                     backend, model_oracle());
    receipt.broken_promises = sim::broken_promises(files, backend_.jobs());
    receipt.limits.insert(receipt.limits.end(), inputs.notes.begin(), inputs.notes.end());
    return output_.deliver(sim::findings_of(std::move(rows), std::move(receipt)));
  }

 private:
  std::vector<std::string> required_;
  std::optional<std::string> reviewer_;
  std::optional<std::string> bypass_approver_;
  InputFlags inputs_;
  BackendFlags backend_;
  OutputFlags output_;
};

}  // namespace

std::unique_ptr<Command> accept_command() { return std::make_unique<AcceptCommand>(); }

}  // namespace sandcheck::cli
