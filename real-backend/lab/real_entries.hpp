#pragma once

#include "real-backend/lab/stage.hpp"

namespace sandcheck::real {

/// An edit of settings as an outside agent must get it, with its paths leading into the stage. Entries keep
/// their spelling, since the managed merge compares texts: an absolute one gains the stage's root, and `~`
/// and relative ones are left to the agent. Throws CannotStage for one that could lead out of the stage.
Step with_real_entries(Step edit, const Stage& stage);

}  // namespace sandcheck::real
