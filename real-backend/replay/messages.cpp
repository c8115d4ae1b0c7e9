#include "real-backend/replay/messages.hpp"

#include <cereal/archives/binary.hpp>
#include <cereal/types/common.hpp>
#include <cereal/types/memory.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/variant.hpp>
#include <cereal/types/vector.hpp>
#include <sstream>

// Each binding names every field, so a new field stops the build until it is carried too.

namespace sandcheck {

template <class Archive>
void serialize(Archive& archive, Answer& answer) {
  auto& [outcome, number] = answer;
  archive(outcome, number);
}

template <class Archive>
void serialize(Archive& archive, Location& location) {
  auto& [file, line, column] = location;
  archive(file, line, column);
}

template <class Archive>
void serialize(Archive& archive, Subject& subject) {
  auto& [backend, version, os, description] = subject;
  archive(backend, version, os, description);
}

template <class Archive>
void serialize(Archive& archive, Evidence& evidence) {
  auto& [command, status, error, time, before, after, log_line, enforced_by, control, output] = evidence;
  archive(command, status, error, time, before, after, log_line, enforced_by, control, output);
}

template <class Archive>
void serialize(Archive& archive, StepResult& step) {
  auto& [text, session, line, expected, observed, label, by_effect, unspecified, reason, evidence] = step;
  archive(text, session, line, expected, observed, label, by_effect, unspecified, reason, evidence);
}

template <class Archive>
void serialize(Archive& archive, ScenarioResult& scenario) {
  auto& [id, title, location, label, steps, seconds] = scenario;
  archive(id, title, location, label, steps, seconds);
}

namespace real {

template <class Archive>
void serialize(Archive& archive, Examined& examined) {
  archive(examined.subject, examined.label, examined.reason, examined.output);
}

template <class Archive>
void serialize(Archive& archive, Replayed& replayed) {
  archive(replayed.index, replayed.result);
}

std::string encoded(const LabMessage& message) {
  std::ostringstream bytes;
  cereal::BinaryOutputArchive{bytes}(message);
  return std::move(bytes).str();
}

LabMessage decoded(std::string_view bytes) {
  std::istringstream stream{std::string(bytes)};
  LabMessage message;
  cereal::BinaryInputArchive{stream}(message);
  return message;
}

}  // namespace real
}  // namespace sandcheck
