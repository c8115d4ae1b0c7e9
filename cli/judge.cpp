#include "sim/diagnose/grade.hpp"

#include "cli/output.hpp"
#include "scenarios/text/text_file.hpp"

namespace sandcheck::cli {
namespace {

class JudgeCommand : public Command {
 public:
  void declare(Flags& flags) override {
    flags.text("FILE", "FILE", file_, "The CSV from `generate`, with its `observed` column filled in");
    flags.text("--product-version", "TEXT", product_version_, "The version of Copilot that was tested");
    flags.text("--os", "TEXT", os_, "The OS that it ran on, with its version");
    flags.text("--reviewer", "NAME", reviewer_, "Who reviews the receipt");
    flags.text("--bypass-approver", "NAME", approver_, "Who may approve a bypass");
    output_.declare_for_results(flags);
  }

  Exit run() override {
    if (!file_) {
      throw BadInput({}, "`judge` needs a filled-in sheet",
                     "make one with `generate --by-hand --format csv`");
    }
    Findings findings = sim::grade_sheet(
        read_text(*file_), *file_,
        {product_version_.value_or(""), os_.value_or(""), reviewer_.value_or(""), approver_.value_or("")});
    output_.prepare();
    return output_.deliver(std::move(findings));
  }

 private:
  std::optional<std::string> file_;
  std::optional<std::string> product_version_;
  std::optional<std::string> os_;
  std::optional<std::string> reviewer_;
  std::optional<std::string> approver_;
  OutputFlags output_;
};

}  // namespace

std::unique_ptr<Command> judge_command() { return std::make_unique<JudgeCommand>(); }

}  // namespace sandcheck::cli
