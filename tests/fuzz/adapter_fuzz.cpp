#include "real-backend/backends/adapter/protocol.hpp"
#include "real-backend/os/trouble.hpp"
#include "tests/fuzz/fuzz.hpp"

namespace {

/// A line is refused as Trouble, or is what its type promises. Anything else stops the fuzzer.
template <class Check>
void require_sound_or_refused(const Check& is_sound) {
  try {
    if (!is_sound()) throw std::logic_error("a reply that makes no sense was accepted");
  } catch (const sandcheck::real::Trouble&) {
    return;
  }
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace sandcheck;
  const std::string_view line = fuzzing::as_text(data, size);
  require_sound_or_refused([&] {
    const real::AdapterGreeting greeting = real::parse_greeting(line, 1);
    return !greeting.name.empty() && greeting.patience.count() > 0;
  });
  require_sound_or_refused([&] {
    const real::AdapterReply reply = real::parse_reply(line, 1);
    if (!reply.answer) return reply.output.has_value() != reply.unsupported.has_value();
    return !reply.output && !reply.unsupported && answer_from(to_text(*reply.answer)) == reply.answer;
  });
  return 0;
}
