#include "reports/answers/answers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <range/v3/range/conversion.hpp>
#include <range/v3/view/split.hpp>

#include <iterator>
#include "cli/inputs.hpp"
#include "cli/output.hpp"
#include "model/policy/merge.hpp"
#include "sim/questions/universes.hpp"

namespace sandcheck::cli {
namespace {

SANDCHECK_WORDS(FailOn, wider, narrower, any)

constexpr std::string_view managed_prefix = "managed:";

bool names_universe(const std::string& argument) { return argument.ends_with(".universe"); }

std::optional<std::string> profile_in(std::string_view argument) {
  const auto found = std::ranges::find_if(profile_names(),
                                          std::bind_front(same_word, argument.substr(0, argument.find(','))));
  return found == profile_names().end() ? std::nullopt : std::optional<std::string>(*found);
}

/// A user's file takes the place of the flags' one, and a managed file joins theirs.
Preload with_file(Preload preload, Side owner, const Settings& settings) {
  if (owner == Side::project) {
    preload.project = std::make_shared<const Settings>(settings);
  } else {
    preload.managed =
        std::make_shared<const Settings>(model::strictest(std::array{settings, preload.settings(owner)}));
  }
  return preload;
}

void load_side_file(const std::string& path, Side owner, sim::DiffSide& side, Notes& notes) {
  const SettingsFile file = read_settings(path, owner);
  std::ranges::move(notes_on(file), std::back_inserter(notes));
  side.unmodelled = file.unmodelled;
  side.overrides.preload = with_file(side.overrides.preload, owner, file.settings);
  if (owner == Side::project && !file.managed_key.empty()) {
    side.misread = fmt::format("`{0}` has `{1}`, as only managed settings do, so write `managed:{0}`", path,
                               file.managed_key);
  }
}

Header design_in(const std::string& argument, const Header& common) {
  Header own{profile_in(argument)};
  const auto parts = argument | ranges::views::split(',') | ranges::to<std::vector<std::string>>();
  for (const std::string& assignment : std::span(parts).subspan(1)) set_option(own, assignment);
  Header both = overridden(common, own);
  if (!std::ranges::includes(both.options, common.options)) {
    throw BadInput({}, fmt::format("--option contradicts the side `{}`", argument), "keep one of the two");
  }
  return both;
}

/// What the argument says, on top of what the flags say of both sides.
sim::DiffSide side_named(const std::string& argument, const Overrides& flags, Notes& notes) {
  sim::DiffSide side{argument, flags};
  if (profile_in(argument)) {
    side.overrides.header = design_in(argument, flags.header);
  } else if (argument.starts_with(managed_prefix)) {
    load_side_file(argument.substr(managed_prefix.size()), Side::managed, side, notes);
  } else if (!names_universe(argument)) {
    load_side_file(argument, Side::project, side, notes);
    if (std::filesystem::path(argument).filename().string().starts_with("managed")) {
      notes.push_back(
          fmt::format("`{0}` is read as a user's settings; for managed ones write `managed:{0}`", argument));
    }
  }
  return side;
}

class DiffCommand : public Command {
 public:
  void declare(Flags& flags) override {
    flags.texts("sides", "LEFT RIGHT", sides_,
                "Each a profile (app, cli, cli-documented, app,OPTION=VALUE), a .universe file, a settings "
                "file or managed:FILE");
    flags.choice("--fail-on", fail_on_, "Which differences of RIGHT make it exit 1 (default any)");
    flags.texts("--allow", "NAME", allowed_,
                "Waive a key, a list entry or an option in which the sides differ");
    inputs_.declare(flags);
    jobs_.declare(flags);
    output_.declare(flags);
  }

  Exit run() override {
    if (sides_.size() != 2) throw BadInput({}, "diff needs two sides", "for example: sandcheck diff app cli");
    Inputs inputs = inputs_.read();
    std::array sides{read_side(0, inputs), read_side(1, inputs)};
    for (const std::string& name : allowed_) {
      if (!waive(sides, name))
        inputs.notes.push_back(fmt::format("--allow: the sides do not differ in `{}`", name));
    }
    output_.prepare();
    warn(inputs.notes);
    const sim::DiffResult result = sim::diff(sides, jobs_.count());
    std::optional<sim::Direction> only;
    if (fail_on_ && fail_on_ != FailOn::any) only = from_word<sim::Direction>(word(*fail_on_));
    output_.deliver(
        {"diff", reports::diff_text(result), reports::diff_json(result), reports::diff_cases(result, only)});
    return exit_of(result, only);
  }

 private:
  /// A side that is no universe borrows the other's; two profiles share the built-in or derived ones.
  sim::DiffSide read_side(std::size_t index, Inputs& inputs) const {
    sim::DiffSide side = side_named(sides_[index], inputs.overrides, inputs.notes);
    const std::string& bounds = names_universe(side.name) ? side.name : sides_[1 - index];
    if (names_universe(bounds)) {
      side.universes = {read_universe(bounds, side.overrides, &inputs.notes)};
    } else if (profile_in(sides_[0]) && profile_in(sides_[1])) {
      if (inputs.overrides.header.profile)
        throw BadInput({"--profile"}, "both sides name their own", "leave it out");
      side.universes = sim::universes_for(inputs.overrides);
      for (Universe& universe : side.universes) {
        universe.setup.header = overridden(
            universe.setup.header, {side.overrides.header.profile, {}, side.overrides.header.options});
      }
    }
    return side;
  }

  std::vector<std::string> sides_;
  std::optional<FailOn> fail_on_;
  std::vector<std::string> allowed_;
  InputFlags inputs_;
  JobsFlag jobs_;
  OutputFlags output_;
};

}  // namespace

std::unique_ptr<Command> diff_command() { return std::make_unique<DiffCommand>(); }

}  // namespace sandcheck::cli
