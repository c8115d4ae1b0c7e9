#pragma once

#include "model/policy/policy.hpp"

// What the product makes of settings as they are written.

namespace sandcheck::model {

/// Whether it ignores a user's whole file, the `sandbox` switch included.
bool is_void(const Settings& user, const Options& options);

/// Settings from the server have no host lists.
Settings as_delivered(Settings managed, Source source);

/// The managed settings that bind a new session.
Settings as_binding(Settings delivered, bool undetermined, const Options& options);

/// How the managed settings reach a machine.
struct Delivery {
  Source source = Source::device;
  bool undetermined = false;
};

/// The policy of a new session.
Policy policy_as_read(const Settings& user, const Settings& managed, const Site& site,
                      Delivery delivery = {});

}  // namespace sandcheck::model
