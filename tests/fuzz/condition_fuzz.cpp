#include "scenarios/language/conditions.hpp"
#include "scenarios/language/print.hpp"
#include "scenarios/text/text_file.hpp"
#include "tests/fuzz/fuzz.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace sandcheck;
  fuzzing::require_round_trip(fuzzing::as_text(data, size), [](std::string_view text) {
    language::Words words(require_utf8(text, {}), {}, 1);
    return to_text(language::read_condition(words));
  });
  return 0;
}
