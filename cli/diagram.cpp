#include "reports/diagram/diagram.hpp"

#include <stdexcept>

#include "cli/output.hpp"

namespace sandcheck::cli {
namespace {

class DiagramCommand : public Command {
 public:
  void declare(Flags& flags) override {
    flags.choice("--format", format_, "How to write the picture (default mermaid); svg needs Graphviz");
  }

  Exit run() override {
    print(picture());
    return Exit::held;
  }

 private:
  [[nodiscard]] std::string picture() const {
    if (format_ == reports::DiagramFormat::dot) return reports::diagram_dot();
    if (format_ != reports::DiagramFormat::svg) return reports::diagram_mermaid();
    if (auto svg = reports::diagram_svg()) return *svg;
    throw std::runtime_error(
        "Graphviz's `dot` is missing or failed; install graphviz, or use --format mermaid");
  }

  std::optional<reports::DiagramFormat> format_;
};

}  // namespace

std::unique_ptr<Command> diagram_command() { return std::make_unique<DiagramCommand>(); }

}  // namespace sandcheck::cli
