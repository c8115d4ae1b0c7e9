#include "cli/output.hpp"
#include "reports/formats/json.hpp"
#include "scenarios/results/combine.hpp"

namespace sandcheck::cli {
namespace {

class ReportCommand : public Command {
 public:
  void declare(Flags& flags) override {
    flags.texts("FILE", "FILE", files_, "Results of --json, such as the shards of one suite");
    output_.declare_for_results(flags);
  }

  Exit run() override {
    if (files_.empty())
      throw BadInput({}, "`report` needs at least one file of results", "make one with --json");
    std::vector<StoredFindings> parts;
    parts.reserve(files_.size());
    for (const std::string& file : files_) parts.push_back({file, reports::read_results(file)});
    Findings merged = combine(std::move(parts));
    output_.prepare();
    return output_.deliver(std::move(merged));
  }

 private:
  std::vector<std::string> files_;
  OutputFlags output_;
};

}  // namespace

std::unique_ptr<Command> report_command() { return std::make_unique<ReportCommand>(); }

}  // namespace sandcheck::cli
