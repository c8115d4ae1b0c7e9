#include "reports/answers/answers.hpp"

#include "cli/inputs.hpp"
#include "cli/output.hpp"

namespace sandcheck::cli {
namespace {

class AuditCommand : public Command {
 public:
  void declare(Flags& flags) override {
    inputs_.declare(flags);
    flags.texts("--allow", "ID", allowed_, "Waive the findings of one kind");
    output_.declare(flags);
  }

  Exit run() override {
    std::vector<sim::Weakness> allowed;
    allowed.reserve(allowed_.size());
    for (const std::string& id : allowed_)
      allowed.push_back(require_word<sim::Weakness>(id, "finding", {"--allow"}));
    const Inputs inputs = inputs_.read();
    output_.prepare();
    const sim::AuditResult result = sim::audit(inputs, allowed);
    output_.deliver(OwnReport{"audit", reports::audit_text(result), reports::audit_json(result),
                              reports::audit_cases(result)});
    return exit_of(result);
  }

 private:
  InputFlags inputs_;
  std::vector<std::string> allowed_;
  OutputFlags output_;
};

}  // namespace

std::unique_ptr<Command> audit_command() { return std::make_unique<AuditCommand>(); }

}  // namespace sandcheck::cli
