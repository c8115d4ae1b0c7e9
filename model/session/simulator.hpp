#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "model/session/model.hpp"
#include "model/vocabulary/property_names.hpp"

namespace sandcheck::model {

/// The model's answer to a step. It is good until the simulator's next step.
struct Reply {
  Answer answer;
  Verb verb = Verb::status;
  Phase phase = Phase::absent;      ///< of the step's session, beforehand
  std::optional<std::uint8_t> row;  ///< of the transition table
  std::optional<Verdict> verdict;   ///< of a confined operation
};

/// The rule behind a reply, as a clause, and how we know that rule.
std::string because(const Reply& reply);
Mark mark_of(const Reply& reply);

struct NamedSession : Session {
  std::uint32_t history = 0;
};

struct World {
  Shared shared;
  std::map<std::string, NamedSession, std::less<>> sessions;  ///< those that are not absent

  [[nodiscard]] Session session(std::string_view name) const {
    const auto found = sessions.find(name);
    return found == sessions.end() ? Session() : static_cast<const Session&>(found->second);
  }
};

/// The model with named sessions, one step at a time. To undo, run the earlier steps on a new one.
class Simulator {
 public:
  explicit Simulator(const Header& header = {}, ModelMaker make = make_design<Model>);

  Reply step(const Step& step);

  /// A copy of the world is good for one step, after which its settings may be gone.
  [[nodiscard]] const World& world() const { return world_; }
  [[nodiscard]] Model& model() const { return *model_; }
  /// How often each row of the transition table has been taken.
  [[nodiscard]] const std::vector<std::size_t>& row_uses() const { return row_uses_; }

 private:
  Reply session_step(const Step& step);
  void spread(const Reaction& reaction, std::string_view actor);
  void drop_unused_settings();

  std::unique_ptr<Catalog> catalog_;
  std::unique_ptr<Model> model_;
  World world_;
  std::optional<Request> request_;
  std::vector<std::size_t> row_uses_;
  std::size_t weight_in_use_ = 0;
};

}  // namespace sandcheck::model
