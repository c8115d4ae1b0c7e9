#include "real-backend/doctor/doctor.hpp"

#include "cli/output.hpp"
#include "cli/real/backend_flags.hpp"
#include "reports/answers/answers.hpp"

namespace sandcheck::cli {
namespace {

class DoctorCommand final : public Command {
 public:
  void declare(Flags& flags) override { output_.declare(flags); }

  Exit run() override {
    output_.prepare();
    const std::vector<Capability> capabilities = real::examine_host(model_oracle());
    const Exit status = real::exit_of(capabilities);
    output_.deliver(OwnReport{"doctor", reports::doctor_text(capabilities, status),
                              reports::doctor_json(capabilities, status),
                              reports::doctor_cases(capabilities)});
    return status;
  }

 private:
  OutputFlags output_;
};

}  // namespace

std::unique_ptr<Command> doctor_command() { return std::make_unique<DoctorCommand>(); }

}  // namespace sandcheck::cli
