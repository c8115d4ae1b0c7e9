#include "scenarios/language/scenario_reader.hpp"

#include <fmt/format.h>

#include <filesystem>

#include <algorithm>
#include <iterator>
#include "scenarios/settings/settings_file.hpp"
#include "scenarios/text/entries.hpp"
#include "scenarios/text/limits.hpp"

namespace sandcheck::language {
namespace {

template <class Value>
void say_once(std::optional<Value>& slot, Value value, const Words& words) {
  if (slot && *slot != value) words.fail("an earlier header line says otherwise", "keep one of the two");
  slot = std::move(value);
}

void read_place(std::optional<std::string>& slot, Words& words) {
  std::string path = words.take("a path");
  words.placing([&] { require_path(path); });
  say_once(slot, std::move(path), words);
}

void read_option(Header& header, Words& words) {
  if (words.peek().find('=') != std::string_view::npos) {
    words.fail_ahead("`=` belongs to the flag `--option`", "here, write `option NAME VALUE`");
  }
  const auto option = words.take_word<Option>("option");
  const OptionValue value(option, words.take_one_of(facts_of(option).values(), "value"));
  std::optional said = header.options.emplace(option, value).first->second;
  say_once(said, value, words);
}

void insert_within(const Limit& limit, std::set<std::string>& texts, const std::string& text) {
  if (texts.size() == limit.most && !texts.contains(text)) throw past_limit(limit, {});
  texts.insert(text);
}

}  // namespace

void LoadedFiles::fill(Step& step, const Words& words) {
  if (step.verb != Verb::load) return;
  auto& settings = files_[{step.side, step.text}];
  if (!settings) {
    const std::string path = (std::filesystem::path(context_->file).parent_path() / step.text).string();
    SettingsFile file;
    try {
      file = read_settings(path, step.side);
    } catch (const BadInput& error) {
      words.fail(error.what());
    }
    if (context_->notes != nullptr) std::ranges::move(notes_on(file), std::back_inserter(*context_->notes));
    settings = std::make_shared<const Settings>(std::move(file.settings));
  }
  step.loaded = settings;
}

void LoadedFiles::forget_all_but(const Step& kept) { files_ = {{{kept.side, kept.text}, kept.loaded}}; }

ScenarioReader::ScenarioReader(std::string title, Location location, const Overrides& overrides,
                               LoadedFiles& files)
    : overrides_(&overrides),
      files_(&files),
      scenario_{std::move(title), overrides.header, overrides.preload, {}, std::move(location)} {}

void ScenarioReader::read(Words& words) {
  const auto opening = from_word<Opening>(words.peek());
  if (opening && kind_of(*opening) == LineKind::header) {
    read_header(words);
    return;
  }
  if (opening && kind_of(*opening) == LineKind::bound) {
    words.fail_ahead(fmt::format("`{}` belongs in a universe, not in a scenario", word(*opening)),
                     "give a universe to `sandcheck check`");
  }
  const Words beginning = words;
  Line line{read_step(words), std::nullopt, words.number()};
  files_->fill(line.step, words);
  line.expected = read_expectation(words, line.step.verb);
  words.require_end();
  beginning.placing([&] { take_in(line.step); });
  // Moving lines is a large part of reading a long scenario, so there doubling is too slow.
  std::vector<Line>& lines = scenario_.lines;
  if (lines.size() >= 1024 && lines.size() == lines.capacity()) lines.reserve(4 * lines.size());
  lines.push_back(std::move(line));
}

void ScenarioReader::read_header(Words& words) {
  const auto opening = words.take_word<Opening>("keyword");
  if (!scenario_.lines.empty()) {
    words.fail(fmt::format("`{}` is a header line, but comes after a step", word(opening)),
               "move it above the first step");
  }
  Header header = header_;
  if (opening == Opening::profile) {
    say_once(header.profile, std::string(profile_names()[words.take_one_of(profile_names(), "profile")]),
             words);
  }
  if (opening == Opening::platform) say_once(header.platform, words.take_word<Platform>("platform"), words);
  if (opening == Opening::option) read_option(header, words);
  if (opening == Opening::home) read_place(header.home, words);
  if (opening == Opening::workspace) read_place(header.workspace, words);
  if (opening == Opening::cwd) read_place(header.cwd, words);
  words.require_end();
  header_ = std::move(header);
  scenario_.header = overridden(header_, overrides_->header);
}

void ScenarioReader::take_in(const Step& step) {
  require_no_cycle(step);
  if (step.verb == Verb::start) {
    insert_within(limits::session_names, started_, step.session);
  } else if (step.verb == Verb::add) {
    insert_within(limits::list_entries, entries_[{step.side, step.list}], step.text);
  } else if (step.verb == Verb::remove) {
    entries_[{step.side, step.list}].erase(step.text);
  } else if (facts_of(step.verb).part == Part::fixtures && !started_.empty()) {
    throw BadInput({}, fmt::format("a `{}` comes after a `start`", word(step.verb)),
                   "move it above the first one");
  } else if (step.verb == Verb::missing) {
    const Places places(scenario_.header);
    if (const std::string path = places.full_path(step.text);
        covers(path, places.cwd()) || covers(path, places.workspace()) || covers(path, places.home())) {
      throw BadInput({}, "the home, the workspace and the working directory cannot be missing",
                     "name a path inside or beside them");
    }
  } else if (step.verb == Verb::link) {
    if (links_.all().size() == limits::links.most) throw past_limit(limits::links, {});
    if (!places_) places_.emplace(scenario_.header);
    links_.add(places_->full_path(step.text), places_->full_path(step.operation.target));
  }
}

void ScenarioReader::follow_entries(const Settings* settings) const {
  if (settings == nullptr || !places_) return;
  for (const List list : path_lists) {
    for (const std::string& entry : settings->entries(list))
      static_cast<void>(links_.follow(places_->full_path(entry)));
  }
}

void ScenarioReader::require_no_cycle(const Step& step) const {
  if (!places_) return;
  const auto follow = [&](const std::string& path) {
    static_cast<void>(links_.follow(places_->full_path(path)));
  };
  if (!step.text.empty() && !step.loaded && holds_paths(step.list) && step.verb != Verb::link)
    follow(step.text);
  if (step.verb == Verb::operate && touches_files(step.operation.action)) follow(step.operation.target);
  if (!step.operation.destination.empty()) follow(step.operation.destination);
  follow_entries(step.loaded.get());
}

Scenario ScenarioReader::finish() && {
  std::uint32_t number = scenario_.location.line;
  try {
    follow_entries(scenario_.preload.project.get());
    follow_entries(scenario_.preload.managed.get());
    for (const auto& [step, expected, line_number] : scenario_.lines) {
      number = line_number;
      require_no_cycle(step);
      // The model refuses every other step of such a session, which is a failure.
      if (!expected && names_session(step.verb) && is_observation(step.verb) &&
          !started_.contains(step.session)) {
        throw BadInput({}, fmt::format("session `{}` is never started", step.session),
                       "mend the name, start it, or state the outcome");
      }
    }
  } catch (const BadInput& error) {
    throw BadInput({scenario_.location.file, number}, error.cause(), error.fix());
  }
  return std::move(scenario_);
}

}  // namespace sandcheck::language
