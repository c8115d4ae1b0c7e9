#pragma once

#include <string>

namespace sandcheck::real {

/// PEM texts. The CA's key is gone once they are made.
struct Certificates {
  std::string authority;
  std::string github_identity;  ///< a key, and its certificate for github.com and api.github.com
};

/// Throws Trouble.
Certificates make_certificates();

}  // namespace sandcheck::real
