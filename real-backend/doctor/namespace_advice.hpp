#pragma once

#include <string>

namespace sandcheck::real {

/// How to get user namespaces on a host that refuses them, going by its /proc/sys below `root`.
std::string namespace_remedy(const std::string& root = {});

}  // namespace sandcheck::real
