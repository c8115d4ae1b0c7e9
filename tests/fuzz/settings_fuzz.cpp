#include "scenarios/language/parse.hpp"
#include "scenarios/language/print.hpp"
#include "scenarios/settings/settings_file.hpp"
#include "tests/fuzz/fuzz.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace sandcheck;
  fuzzing::require_round_trip(fuzzing::as_text(data, size), [](std::string_view text) {
    const SettingsFile file = parse_settings(text, Side::managed);
    for (const SettingsFile& either : {file, parse_settings(text, Side::project)}) {
      notes_on(either);
      as_copilot_reads(either);
    }
    // Whatever a file can hold, a scenario can spell out.
    for (const Step& edit : steps::between(Side::managed, {}, file.settings)) {
      try {
        if (parse_step(to_text(edit)) != edit) throw BadInput({}, "it reads back as another step");
      } catch (const BadInput& error) {
        throw std::logic_error(to_text(edit) + ": " + error.what());
      }
    }
    return settings_json(file.settings);
  });
  return 0;
}
