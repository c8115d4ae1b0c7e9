#pragma once

#include <boost/core/noncopyable.hpp>
#include <boost/unordered/unordered_flat_map.hpp>
#include <memory>
#include <utility>

#include "model/session/catalog.hpp"
#include "model/session/machine.hpp"

namespace sandcheck::model {

/// A step or observation of one session, less the session's name.
struct Command {
  Verb verb = Verb::status;
  Launch launch = Launch::plain;
  const Request* request = nullptr;  ///< for an operation, or the folder of `/add-dir`
};

Command command_for(const Step& step, Catalog& catalog);

/// What a session keeps only for steps that may never come. A search with no such step is smaller without it.
struct Recall {
  bool prompts = true;    ///< for `allow-path`
  bool servers = true;    ///< for operations of an MCP server
  bool overrides = true;  ///< for `/sandbox on|off session`
  /// What it loaded, apart from its floor: for `/new`, and for a requirement that meets the bare policy.
  bool floor_apart = true;
};

/// The steps without an argument that a session may try at any time.
std::span<const Verb> own_verbs();

/// What a step that names no session tells them all.
inline Notice notice_of(const Step& step) {
  return step.side == Side::managed ? Notice::managed_changed : Notice::none;
}

/// The world's step function. A step of a session sees only that session and the shared state, and the other
/// sessions learn of it only by its notice. A fault overrides one of the virtual functions.
class Model : boost::noncopyable {
 public:
  explicit Model(Catalog& catalog) : catalog_(&catalog) {}
  virtual ~Model() = default;

  /// A step of the session, or its `status` or `prompt`.
  virtual Reaction act(const Shared& shared, const Session& session, const Command& command);
  /// A `project`, `managed`, `host` or `link` step.
  virtual Reaction change(const Shared& shared, const Step& step);
  /// What becomes of a session when a step that was not its own has left `shared` and `notice`.
  virtual Reaction hear(const Shared& shared, const Session& session, Notice notice);

  Outcome status(const Shared& shared, const Session& session) {
    return act(shared, session, {Verb::status}).outcome;
  }

  /// The effective policy. It lasts until `forget_policies`.
  const Policy& policy(const Settings* held, const Settings* managed);
  const Policy& policy_of(const Shared& shared, const Session& session);
  [[nodiscard]] std::size_t policy_weight() const { return policy_weight_; }
  void forget_policies();

  [[nodiscard]] const Recall& recall() const { return recall_; }
  void set_recall(Recall recall) { recall_ = recall; }

  [[nodiscard]] Catalog& catalog() const { return *catalog_; }
  [[nodiscard]] const Site& site() const { return catalog_->site(); }

 protected:
  [[nodiscard]] virtual Policy merge(const Settings& held, const Settings& managed) const;

 private:
  Catalog* catalog_;
  Recall recall_;
  boost::unordered_flat_map<std::pair<const Settings*, const Settings*>, std::unique_ptr<const Policy>>
      policies_;
  std::size_t policy_weight_ = 0;
};

using ModelMaker = std::unique_ptr<Model> (*)(Catalog&);

template <class Design>
std::unique_ptr<Model> make_design(Catalog& catalog) {
  return std::make_unique<Design>(catalog);
}

}  // namespace sandcheck::model
