#include "sim/interactive/completion.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "scenarios/language/print.hpp"

namespace sandcheck::sim {
namespace {

using Lines = std::vector<std::string>;
using language::as_word;

void offer_header(Lines& lines) {
  for (const auto profile : profile_names()) lines.push_back(fmt::format("profile {}", profile));
  for (const auto platform : words<Platform>) lines.push_back(fmt::format("platform {}", platform));
  for (const Option option : every<Option>) {
    for (const auto value : facts_of(option).values())
      lines.push_back(fmt::format("option {} {}", word(option), value));
  }
  lines.insert(lines.end(), {"home", "workspace", "cwd"});
}

void offer_edits(Lines& lines, Side side, const Settings& settings) {
  for (const Switch key : every<Switch>) {
    if (!exists_on(side, key)) continue;
    for (const bool on : {true, false}) lines.push_back(to_text(steps::set(side, key, on)));
    if (side == Side::managed && settings.get(key).has_value()) lines.push_back(to_text(steps::unset(key)));
  }
  for (const List list : every<List>) {
    lines.push_back(fmt::format("{} add {}", word(side), word(list)));
    for (const std::string& entry : settings.entries(list))
      lines.push_back(to_text(steps::remove(side, list, entry)));
    if (side == Side::managed) lines.push_back(to_text(steps::empty(list)));
    if (side == Side::managed && settings.is_set(list)) lines.push_back(to_text(steps::unset(list)));
  }
  lines.push_back(fmt::format("{} load", word(side)));
  lines.push_back(to_text(steps::syntax(side, !settings.is_malformed())));
}

void offer_shared_steps(Lines& lines, const model::Shared& shared) {
  for (const Side side : every<Side>) offer_edits(lines, side, settings_of(shared, side));
  for (const Source source : every<Source>) lines.push_back(to_text(steps::source(source)));
  lines.push_back(to_text(steps::managed(is_undetermined(shared) ? Verb::resolved : Verb::undetermined)));
  lines.push_back(to_text(steps::managed(Verb::clear)));
  for (const HostState state : every<HostState>) lines.push_back(to_text(steps::host(state)));
  lines.insert(lines.end(), {"/sandbox on", "/sandbox off", "scenario"});
}

void offer_operations(Lines& lines, const std::string& name, const model::Shared& shared) {
  for (const Caller caller : every<Caller>) {
    for (const Action action : every<Action>) {
      const std::string line = to_text(steps::operate(name, {.action = action, .caller = caller}));
      lines.push_back(line);
      if (!touches_files(action)) continue;
      for (const List list : path_lists) {
        for (const Side side : every<Side>) {
          const Settings settings = settings_of(shared, side);
          for (const std::string& entry : settings.entries(list))
            lines.push_back(line + ' ' + as_word(entry));
        }
      }
    }
  }
}

void offer_session_steps(Lines& lines, const std::string& name, const model::Simulator& simulator) {
  const model::World& world = simulator.world();

  for (const Verb verb : every<Verb>) {
    if (!names_session(verb)) continue;
    const model::Command command = model::command_for(
        {.verb = verb, .text = ".", .operation = {Action::token}}, simulator.model().catalog());
    if (!is_observation(verb) &&
        simulator.model().act(world.shared, world.sessions.at(name), command).outcome == Outcome::refused) {
      continue;
    }
    if (verb == Verb::operate) {
      offer_operations(lines, name, world.shared);
    } else {
      lines.push_back(fmt::format("{} {}", as_word(name), word(verb)));
    }
  }
}

}  // namespace

Lines possible_lines(const Workbench& bench) {
  const model::World& world = bench.simulator().world();
  const std::vector<Line>& taken = bench.scenario().lines;
  Lines lines;
  if (taken.empty()) offer_header(lines);
  if (std::ranges::none_of(taken, [](const Line& line) { return line.step.verb == Verb::start; })) {
    lines.insert(lines.end(), {"link", "missing"});
  }
  offer_shared_steps(lines, world.shared);
  std::string unused = "A";
  while (world.sessions.contains(unused) && unused != "Z") ++unused.front();
  for (const Launch launch : every<Launch>) lines.push_back(to_text(steps::start(unused, launch)));
  for (const auto& [name, session] : world.sessions) offer_session_steps(lines, name, bench.simulator());
  return lines;
}

Completion complete(std::string_view typed, const Lines& lines) {
  const std::size_t word_start = typed.rfind(' ') + 1;
  std::set<std::string> choices;
  for (const std::string& line : lines) {
    if (!same_word(std::string_view(line).substr(0, typed.size()), typed)) continue;
    choices.insert(line.substr(word_start, line.find(' ', typed.size()) - word_start));
  }
  if (choices.empty()) return {};
  const std::string& first = *choices.begin();
  std::string common(first.begin(), std::ranges::mismatch(first, *choices.rbegin()).in1);
  common.erase(0, typed.size() - word_start);
  return {choices.size() == 1 ? common + ' ' : common, {choices.begin(), choices.end()}};
}

}  // namespace sandcheck::sim
