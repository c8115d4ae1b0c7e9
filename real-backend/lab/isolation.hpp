#pragma once

#include <functional>
#include <string_view>

#include "real-backend/lab/lab.hpp"

namespace sandcheck::real {

using Messenger = std::function<void(std::string_view message)>;

struct LabEnd {
  bool interrupted = false;  ///< by SIGINT or SIGTERM, which also ends every later lab at once
  std::string failure;       ///< what the job threw
};

/// Runs `job` in a copy of this process inside a new lab. What any of its threads sends is handed to
/// `receive` here. When this returns, or this process dies, the lab's processes, mounts and files are gone.
LabEnd run_isolated(const std::function<void(Lab&, const Messenger& send)>& job, const Messenger& receive);

}  // namespace sandcheck::real
