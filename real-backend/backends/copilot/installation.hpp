#pragma once

#include <string>

namespace sandcheck::real {

/// npm installs a script that only starts the real program, and would cost a Node process for each session.
/// Returns that program, or `copilot` itself if it is anything else.
std::string native_copilot(const std::string& copilot);

}  // namespace sandcheck::real
