#include "scenarios/language/parse.hpp"
#include "scenarios/language/print.hpp"
#include "tests/fuzz/fuzz.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace sandcheck;
  const std::string_view input = fuzzing::as_text(data, size);
  if (fuzzing::may_load(input)) return -1;
  fuzzing::require_round_trip(input, [](std::string_view text) {
    std::string printed;
    for (const Scenario& scenario : parse_scenarios(text)) printed += to_text(scenario);
    return printed;
  });
  return 0;
}
