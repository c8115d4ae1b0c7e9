#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/trim.hpp>

#include "scenarios/language/conditions.hpp"
#include "scenarios/language/print.hpp"
#include "scenarios/language/scenario_reader.hpp"
#include "scenarios/text/entries.hpp"
#include "scenarios/text/limits.hpp"

namespace sandcheck {
namespace {

using language::Opening;
using language::Words;

template <class Item>
void add_distinct(std::vector<Item>& items, Item item) {
  if (std::ranges::find(items, item) == items.end()) items.push_back(std::move(item));
}

/// `keep` is also a name that a session may have.
bool begins_requirement(Words words) {
  return words.accept("keep") && !language::is_session_word(words.peek());
}

void read_subjects(Words& words, Requirement& requirement) {
  const bool is_path = requirement.kept == Kept::secret || requirement.kept == Kept::intact;
  do {
    const std::string_view what = is_path ? "a path" : "a host";
    if (same_word(words.peek(), "unless")) words.fail_ahead(fmt::format("{} is missing", what));
    const std::string& subject = requirement.subjects.emplace_back(words.take(what));
    words.placing([&] { require_entry(is_path ? List::denied : List::blocked_hosts, subject); });
  } while (requirement.kept == Kept::within && !words.at_end() && !same_word(words.peek(), "unless"));
}

class UniverseReader {
 public:
  explicit UniverseReader(const ParseContext& context)
      : files_(context), setup_({}, {context.file}, context.overrides, files_) {}

  void read(Words& words) {
    if (begins_requirement(words)) {
      read_requirement(words);
      return;
    }
    const auto opening = from_word<Opening>(words.peek());
    if (!opening || kind_of(*opening) == language::LineKind::header ||
        kind_of(*opening) == language::LineKind::step) {
      setup_.read(words);
      return;
    }
    words.accept(word(*opening));
    if (opening == Opening::scenario) read_name(words);
    if (opening == Opening::sessions) read_sessions(words);
    if (opening == Opening::vary) read_varied(words);
    if (opening == Opening::probe) read_probe(words);
    if (opening == Opening::require) add_distinct(universe_.required, words.take_word<Property>("property"));
    if (const auto quantifier = from_word<Quantifier>(word(*opening))) read_claim(words, *quantifier);
    words.require_end();
  }

  Universe finish(const std::string& file) && {
    for (const auto& [step, location] : later_steps_) {
      try {
        setup_.require_no_cycle(step);
      } catch (const BadInput& error) {
        throw BadInput(location, error.cause(), error.fix());
      }
    }
    if (universe_.name.empty()) universe_.name = name_after(file);
    universe_.setup = std::move(setup_).finish();
    universe_.setup.title = universe_.name;
    return std::move(universe_);
  }

 private:
  void read_name(Words& words) {
    if (!universe_.name.empty() || !setup_.scenario().lines.empty() || setup_.has_header()) {
      words.fail("in a universe, `scenario TITLE` can only come once, at the top",
                 "to run scenarios, use `sandcheck sim`");
    }
    universe_.name = words.take_title();
  }

  void read_sessions(Words& words) {
    if (std::exchange(has_sessions_, true)) words.fail("`sessions` comes twice", "keep one of the two");
    const std::string text = words.take("a number");
    const unsigned count = number_from<unsigned>(text).value_or(0);
    if (count == 0) {
      words.fail(fmt::format("`{}` is not a number of sessions", text),
                 fmt::format("give 1 to {}, or use the flag `--sessions any`", limits::sessions.most));
    }
    if (count > limits::sessions.most) throw past_limit(limits::sessions, words.location());
    universe_.sessions = count;
  }

  void read_varied(Words& words) {
    if (words.accept("start")) {
      add_distinct(universe_.launches, language::read_launch(words));
      return;
    }
    if (const auto optional = language::accept_optional_step(words)) {
      later_steps_.emplace_back(*optional, words.location());
      add_distinct(universe_.optional_steps, *optional);
      if (universe_.optional_steps.size() > limits::varied.most)
        throw past_limit(limits::varied, words.location());
      return;
    }
    if (!same_word(words.peek(), "/sandbox")) {
      std::vector<std::string_view> things{"project", "managed", "host", "start"};
      for (const VerbFacts& row : verb_table) {
        if (row.is_optional) things.push_back(row.form.keyword);
      }
      const Words beginning = words;
      if (Words(words).take_one_of(things, "thing to vary") > 3)
        beginning.fail("a keyword is in quotes", "remove them");
    }
    Step step = language::read_step(words);
    if (is_observation(step.verb)) words.fail_ahead("the value is missing", "use one of: on, off");
    files_.fill(step, words);
    later_steps_.emplace_back(step, words.location());
    add_distinct(universe_.varied, std::move(step));
    if (universe_.varied.size() > limits::varied.most) throw past_limit(limits::varied, words.location());
  }

  void read_probe(Words& words) {
    Operation operation = language::read_operation(words);
    later_steps_.emplace_back(steps::operate({}, operation), words.location());
    add_distinct(universe_.probes, std::move(operation));
    if (universe_.probes.size() > limits::probes.most) throw past_limit(limits::probes, words.location());
  }

  void read_requirement(Words& words) {
    const std::string_view line = words.rest();
    words.accept("keep");
    Requirement requirement{words.take_word<Kept>("thing to keep")};
    if (requirement.kept == Kept::working) {
      requirement.operation = language::read_operation(words);
      later_steps_.emplace_back(steps::operate({}, requirement.operation), words.location());
    } else {
      read_subjects(words, requirement);
      requirement.unless_approved = words.accept("unless");
      if (requirement.unless_approved) words.take_one_of(word_list("approved"), "word after `unless`");
    }
    requirement.name = boost::trim_copy(std::string(line.substr(0, line.size() - words.rest().size())));
    words.require_end();
    if (universe_.requirements.size() == limits::claims.most)
      throw past_limit(limits::claims, words.location());
    if (std::ranges::count(universe_.requirements, requirement.name, &Requirement::name) == 0)
      universe_.requirements.push_back(std::move(requirement));
  }

  void read_claim(Words& words, Quantifier quantifier) {
    Claim claim{.quantifier = quantifier, .location = words.location()};
    words.stop_at(Words::Stop::colon);
    if (quantifier != Quantifier::after || words.at_quote()) {
      claim.name = words.take_quoted("the property's name");
      if (claim.name.empty()) words.fail("the property's name is empty");
    }
    if (quantifier == Quantifier::after) read_claim_step(words, claim);
    if (!words.accept_sign(":")) {
      words.fail_ahead("`:` is missing",
                       quantifier == Quantifier::after
                           ? "write `after STEP: CONDITION`"
                           : fmt::format("write `{} \"NAME\": CONDITION`", word(quantifier)));
    }
    claim.condition = language::read_condition(words);
    note_operations(claim.condition, claim.location);
    if (claim.name.empty()) claim.name = to_text(claim);
    add_claim(std::move(claim));
  }

  void read_claim_step(Words& words, Claim& claim) {
    claim.step = language::read_unnamed_step(words);
    if (is_observation(claim.step.verb)) {
      words.fail("an observation changes nothing, so nothing comes after it", "use `always`");
    }
    files_.fill(claim.step, words);
    later_steps_.emplace_back(claim.step, claim.location);
  }

  void add_claim(Claim claim) {
    if (from_word<Property>(claim.name) ||
        std::ranges::find(universe_.claims, claim.name, &Claim::name) != universe_.claims.end()) {
      throw BadInput(claim.location, fmt::format("there is already a property named `{}`", claim.name),
                     "give this one another name");
    }
    if (universe_.claims.size() == limits::claims.most) throw past_limit(limits::claims, claim.location);
    universe_.claims.push_back(std::move(claim));
  }

  void note_operations(const Condition& condition, const Location& location) {
    if (condition.kind == Condition::Kind::can) {
      later_steps_.emplace_back(steps::operate({}, condition.operation), location);
    }
    for (const Condition& operand : condition.operands) note_operations(operand, location);
  }

  language::LoadedFiles files_;
  language::ScenarioReader setup_;
  Universe universe_;
  bool has_sessions_ = false;
  /// What the search may do after set-up, kept until all the links are known.
  std::vector<std::pair<Step, Location>> later_steps_;
};

}  // namespace

Universe parse_universe(std::string_view text, const ParseContext& context) {
  UniverseReader reader(context);
  bool is_empty = true;
  language::for_each_line(text, context.file, [&](Words& words) {
    is_empty = false;
    reader.read(words);
  });
  if (is_empty) throw BadInput({context.file}, "this universe is empty", "add `vary` and `probe` lines");
  return std::move(reader).finish(context.file);
}

}  // namespace sandcheck
