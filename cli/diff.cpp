#include "reports/diff.hpp"

#include <algorithm>
#include <range/v3/range/conversion.hpp>
#include <range/v3/view/split.hpp>

#include "cli/inputs.hpp"
#include "cli/output.hpp"
#include "model/policy/merge.hpp"
#include "sim/derive.hpp"

namespace sandcheck::cli {
namespace {

enum class FailOn : std::uint8_t { wider, narrower, any };
constexpr auto words_of(FailOn /*tag*/) { return word_list("wider", "narrower", "any"); }

constexpr std::string_view managed_prefix = "managed:";

bool names_universe(const std::string& argument) { return argument.ends_with(".universe"); }

std::optional<Profile> profile_in(std::string_view argument) {
  return from_word<Profile>(argument.substr(0, argument.find(',')));
}

Settings read_side_file(const std::string& path, Side side, Notes& notes) {
  const SettingsFile file = read_settings(path, side);
  for (const UnusedKey& key : file.unused) notes.push_back(to_text(key));
  return file.settings;
}

/// What the argument says, on top of what the flags say of both sides.
Overrides overrides_for(const std::string& argument, Overrides overrides, Notes& notes) {
  if (const auto profile = profile_in(argument)) {
    overrides.header.profile = profile;
    const auto parts = argument | ranges::views::split(',') | ranges::to<std::vector<std::string>>();
    for (const std::string& assignment : std::span(parts).subspan(1))
      set_option(overrides.header, assignment);
  } else if (argument.starts_with(managed_prefix)) {
    std::vector files{read_side_file(argument.substr(managed_prefix.size()), Side::managed, notes)};
    if (overrides.preload.managed) files.push_back(*overrides.preload.managed);
    overrides.preload.managed = std::make_shared<const Settings>(model::strictest(files));
  } else if (!names_universe(argument)) {
    overrides.preload.project =
        std::make_shared<const Settings>(read_side_file(argument, Side::project, notes));
  }
  return overrides;
}

class DiffCommand : public Command {
 public:
  void declare(Flags& flags) override {
    flags.texts(
        "sides", "LEFT RIGHT", sides_,
        "Each a profile (app, cli, app,OPTION=VALUE), a .universe file, a settings file or managed:FILE");
    flags.choice("--fail-on", fail_on_, "Which differences of RIGHT make it exit 1 (default any)");
    inputs_.declare(flags);
    jobs_.declare(flags);
    output_.declare(flags);
  }

  Exit run() override {
    if (sides_.size() != 2) throw BadInput({}, "diff needs two sides", "for example: sandcheck diff app cli");
    Inputs inputs = inputs_.read();
    const std::array sides{read_side(0, inputs), read_side(1, inputs)};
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
    sim::DiffSide side{sides_[index], overrides_for(sides_[index], inputs.overrides, inputs.notes)};
    const std::string& bounds = names_universe(side.name) ? side.name : sides_[1 - index];
    if (names_universe(bounds)) {
      side.universes = {read_universe(bounds, side.overrides, &inputs.notes)};
    } else if (std::ranges::all_of(sides_,
                                   [](const std::string& one) { return profile_in(one).has_value(); })) {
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
  InputFlags inputs_;
  JobsFlag jobs_;
  OutputFlags output_;
};

}  // namespace

std::unique_ptr<Command> diff_command() { return std::make_unique<DiffCommand>(); }

}  // namespace sandcheck::cli
