#include "real-backend/replay/messages.hpp"

#include <boost/pfr/core.hpp>
#include <cereal/archives/binary.hpp>
#include <cereal/types/common.hpp>
#include <cereal/types/memory.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/variant.hpp>
#include <cereal/types/vector.hpp>
#include <sstream>

namespace sandcheck {

/// Carries every field of a plain struct.
template <class Archive, class Struct>
  requires std::is_aggregate_v<Struct>
void serialize(Archive& archive, Struct& whole) {
  boost::pfr::for_each_field(whole, std::ref(archive));
}

namespace real {

using sandcheck::serialize;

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
