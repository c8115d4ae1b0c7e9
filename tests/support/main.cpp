// Catch2 v3 brings its own `main`.
#if SANDCHECK_CATCH_VERSION < 3
#define CATCH_CONFIG_MAIN
#include <catch2/catch.hpp>
#endif
