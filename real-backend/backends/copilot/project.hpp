#pragma once

#include "real-backend/lab/stage.hpp"

namespace sandcheck::real {

/// Adds to the stage what makes Copilot take its workspace for one, and grant the paths of every dev tool.
void furnish_project(Stage& stage);

}  // namespace sandcheck::real
