#include "model/policy/partition.hpp"

#include <map>

#include "model/policy/reading.hpp"
#include "scenarios/language/print.hpp"
#include "scenarios/settings/settings_file.hpp"
#include "tests/sim/questions/random_settings.hpp"
#include "tests/support/seeded.hpp"

namespace sandcheck::testing {
namespace {

Outcome outcome_under(const Settings& user, const Settings& managed, const Operation& operation,
                      const model::Site& site) {
  return verdict(policy_as_read(user, managed, site), model::Request(operation, site), site).outcome;
}

Settings some_entries_of(Settings settings, Dice& dice) {
  for (const List list : every<List>) {
    for (const std::string& entry :
         std::vector(settings.entries(list).begin(), settings.entries(list).end())) {
      if (dice.one_in(3)) settings.remove(list, entry);
    }
  }
  return settings;
}

/// The same action on the representative of the operation's class.
Operation representative_of(Operation operation, const model::Partition& partition, const Places& places) {
  if (operation.action == Action::connect) {
    const model::OperationClass own = partition.class_of(operation, places);
    const auto found = std::ranges::find_if(partition.hosts(), [&](const model::OperationClass& group) {
      return group.shape == own.shape && group.entries == own.entries;
    });
    RC_ASSERT(found != partition.hosts().end());
    operation.target = found->representative.target;
  } else if (touches_files(operation.action)) {
    const std::string path = places.full_path(operation.target);
    const std::vector<std::string> landmarks = partition.landmarks({}, places);
    std::string deepest;
    for (const std::string& landmark : landmarks) {
      if (covers(landmark, path) && landmark.size() > deepest.size()) deepest = landmark;
    }
    if (deepest != path)
      operation.target = partition.unnamed_in(deepest.empty() ? landmarks.front() : deepest, "f", places);
  }
  return operation;
}

TEST_CASE("An operation has its representative's verdict, under every subset of the entries") {
  check_seeded(
      [] {
        Dice dice;
        const model::Partition partition(
            {dice.settings(Side::project, 10), dice.settings(Side::managed, 10)});
        for (int i = 0; i < 40; ++i) {
          const model::Site site(dice.design());
          const Settings user = some_entries_of(partition.file(0), dice);
          const Settings managed = some_entries_of(partition.file(1), dice);
          Operation operation = dice.operation();
          // A rename or deletion also rests on what lies below, and has a class of its own.
          if (facts_of(operation.action).changes_files)
            operation = {Action::write, operation.target, {}, operation.caller};
          RC_LOG() << settings_json(user, Side::project) << settings_json(managed, Side::managed)
                   << to_text(operation) << '\n';
          RC_ASSERT(outcome_under(user, managed, operation, site) ==
                    outcome_under(user, managed, representative_of(operation, partition, site.places), site));
        }
      },
      150);
}

TEST_CASE("A class's own entries give the whole files' verdict, and so does any class of its shape") {
  check_seeded(
      [] {
        Dice dice;
        const model::Partition partition(
            {dice.settings(Side::project, 14), dice.settings(Side::managed, 14)});
        std::map<std::string, Outcome> by_shape;
        for (int i = 0; i < 80; ++i) {
          const Header design = dice.design();
          const model::Site site(design);
          const Operation operation = dice.operation();
          const std::array group{partition.class_of(operation, site.places)};
          const Outcome outcome = outcome_under(partition.file(0), partition.file(1), operation, site);
          const Scenario shown{.header = design, .lines = {{steps::operate("A", operation)}}};
          RC_LOG() << to_text(shown);
          RC_ASSERT(outcome == outcome_under(partition.narrowed(0, group, site.places),
                                             partition.narrowed(1, group, site.places), operation, site));
          // Where the host is concerned, the caller adds whether a sandbox starts.
          const std::string key = std::string(profile_of(design).name)
                                      .append(word(platform_of(design)))
                                      .append(word(operation.action))
                                      .append(word(operation.caller)) +
                                  partition.class_of(site.places.cwd(), site.places).shape +
                                  group.front().shape;
          if (operation.action != Action::erase)
            RC_ASSERT(by_shape.emplace(key, outcome).first->second == outcome);
        }
      },
      150);
}

}  // namespace
}  // namespace sandcheck::testing
