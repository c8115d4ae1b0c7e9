#include "sim/interactive/workbench.hpp"

#include "model/session/changes.hpp"
#include "scenarios/language/print.hpp"
#include "sim/explore/simulate.hpp"
#include "sim/explore/story.hpp"

namespace sandcheck::sim {

Workbench::Workbench(const ParseContext& context, std::optional<Fault> fault)
    : context_(&context), fault_(fault), files_(context) {
  replay();
}

void Workbench::take(const language::Words& words) {
  files_.forget_all_but({});
  run(words);
  const bool loads = last_ && last_->line.step.loaded;
  lines_.push_back({std::string(words.rest()), words.number(),
                    loads ? std::make_shared<const Step>(last_->line.step) : nullptr});
}

void Workbench::run(language::Words words) {
  if (words.accept("scenario")) {
    std::string title = words.take_title();
    if (!scenario().lines.empty()) earlier_.push_back(scenario());
    begin_scenario(std::move(title));
    return;
  }
  reader_->read(words);
  if (scenario().lines.empty()) {
    reset_simulator();
    return;
  }

  const Line& line = scenario().lines.back();
  const model::World before = simulator_.world();
  try {
    const model::Reply reply = simulator_.step(line.step);
    last_ = {line, reply.answer, changes_between(before, simulator_.world()), because(reply), mark_of(reply)};
  } catch (const BadInput& error) {  // an earlier entry leads into a cycle of later links
    replay();
    words.fail(error.cause(), error.fix());
  }
}

void Workbench::begin_scenario(std::string title) {
  reader_.emplace(std::move(title), Location{context_->file}, context_->overrides, files_);
  reset_simulator();
}

void Workbench::reset_simulator() {
  simulator_ = simulator_before(scenario(), fault_);
  last_.reset();
}

void Workbench::replay() {
  earlier_.clear();
  begin_scenario("Typed in the simulator");
  for (const auto& [text, number, load] : lines_) {
    if (load) files_.forget_all_but(*load);
    run({text, context_->file, number});
  }
}

std::optional<std::string> Workbench::undo() {
  if (lines_.empty()) return std::nullopt;
  std::string text = std::move(lines_.back().text);
  lines_.pop_back();
  replay();
  return text;
}

std::vector<Scenario> Workbench::scenarios() const {
  std::string whole;
  std::uint32_t reached = 1;
  for (const auto& [text, number, load] : lines_) {
    whole.append(number - std::exchange(reached, number), '\n');
    whole += text;
  }
  return parse_scenarios(whole, {context_->file, context_->overrides});
}

std::string Workbench::text_with_outcomes() const {
  std::string text;
  const auto append = [&](const Scenario& one) {
    if (!one.lines.empty()) text += (text.empty() ? "" : "\n") + to_text(with_outcomes(one, fault_));
  };
  for (const Scenario& one : earlier_) append(one);
  append(scenario());
  return text;
}

}  // namespace sandcheck::sim
