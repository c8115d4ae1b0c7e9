#include "model/properties/properties.hpp"

#include <rapidcheck/state.h>

#include "model/faults/faults.hpp"
#include "scenarios/language/print.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/random_steps.hpp"
#include "tests/support/seeded.hpp"

namespace sandcheck::testing {
namespace {

using namespace model;

/// Two sessions, with every property examined at every step.
struct Watched {
  Watched(const Header& header, std::optional<Fault> fault)
      : catalog(header), design(maker_of(fault)(catalog)), real(catalog), shared(catalog.initial()) {}

  void take(const Step& step) {
    const Shared before = shared;
    const std::size_t actor = names_session(step.verb) ? step.session.front() - 'A' : sessions.size();
    const Reaction reaction = actor < sessions.size() ? act(actor, step) : design->change(shared, step);
    shared = reaction.shared;
    for (std::size_t i = 0; i < sessions.size(); ++i) {
      if (i != actor) {
        const Session heard = design->hear(shared, sessions[i], reaction.notice).session;
        note(evaluate(Bystander{before, shared, sessions[i], heard, names_session(step.verb)}));
        sessions[i] = heard;
      }
      note(evaluate(moment(i)));
    }
  }

  Reaction act(std::size_t actor, const Step& step) {
    const Command command = command_for(step, catalog);
    const Reaction reaction = design->act(shared, sessions[actor], command);
    note(evaluate(moment(actor), command, reaction));
    choices[actor] = choice_after(choices[actor], command, reaction);
    sessions[actor] = reaction.session;
    return reaction;
  }

  Moment moment(std::size_t session) {
    return {design.get(), &real, shared, sessions[session], choices[session]};
  }

  void note(const Evaluation& more) {
    evaluation.exercised |= more.exercised;
    evaluation.broken |= more.broken;
  }

  Catalog catalog;
  std::unique_ptr<Model> design;
  Model real;
  Shared shared;
  std::array<Session, 2> sessions;
  std::array<Choice, 2> choices;
  Evaluation evaluation;
};

/// RapidCheck's model of the run is the set of properties that must stay unbroken.
struct WatchedStep : rc::state::Command<PropertySet, Watched> {
  Step step =
      *rc::gen::oneOf(any_change(), any_session_step("A"), any_session_step("A"), any_session_step("B"));

  void run(const PropertySet& promised, Watched& watched) const override {
    watched.take(step);
    RC_ASSERT((watched.evaluation.broken & promised).none());
  }
  void show(std::ostream& out) const override { out << to_text(step); }
};

std::string search_for_breach(const Header& header, std::optional<Fault> fault, PropertySet promised,
                              int cases, PropertySet* exercised = nullptr) {
  return falsify(cases, [&] {
    Watched watched(header, fault);
    rc::state::check(promised, watched, rc::state::gen::execOneOfWithArgs<WatchedStep>());
    if (exercised != nullptr) *exercised |= watched.evaluation.exercised;
  });
}

}  // namespace

TEST_CASE("Every promised property holds over random policies and steps") {
  const std::string profile = GENERATE("app", "cli", "cli-documented");
  const Platform platform = GENERATE(Platform::linux_os, Platform::windows);
  PropertySet promised;
  for (const Property property : every<Property>)
    promised[index_of(property)] = promises({profile}, property);
  PropertySet exercised;
  CHECK(search_for_breach({profile, platform}, std::nullopt, promised, 1000, &exercised) == "");
  CHECK(exercised.all());
}

TEST_CASE("Managed settings only tighten once their readonly list filters nothing") {
  const Header header =
      with_value(with_value(Header(), "managed-readonly ignored"), "detached-process ended");
  CHECK(search_for_breach(header, std::nullopt, PropertySet().set(), 300) == "");
}

TEST_CASE("Random steps find a fault, and shrink to its cause") {
  const auto [fault, last_step] =
      GENERATE(std::pair(Fault::cancel_runs, "cancel"), std::pair(Fault::opt_out_leaks, "disable-sandbox"),
               std::pair(Fault::restart_keeps_stale_policy, "/restart-session"));
  const PropertySet promised = PropertySet().set(index_of(property_broken_by(fault)));
  CHECK_THAT(search_for_breach({}, fault, promised, 2000), mentions(last_step));
}

}  // namespace sandcheck::testing
