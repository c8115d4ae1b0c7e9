#pragma once

#include <optional>
#include <string>

#include "real-backend/replay/backend.hpp"

namespace sandcheck::real {

SANDCHECK_WORDS(BackendName, bwrap, landlock, mxc, copilot)

struct BackendChoice {
  std::optional<BackendName> name;     ///< bubblewrap, unless there is an adapter
  std::optional<std::string> path;     ///< of the backend's program, in place of a search of PATH
  std::optional<std::string> adapter;  ///< a shell command
};

/// Starts nothing. Throws BadInput if the choice contradicts itself.
Backend choose_backend(const BackendChoice& choice = {});

/// How to get it, in the version that was tested: a clause.
std::string_view install_advice(BackendName name);

}  // namespace sandcheck::real
