#include "real-backend/backends/reference/enterprise.hpp"

#include "model/vocabulary/address.hpp"

namespace sandcheck::real {

void Enterprise::reset(const Settings& settings, const Options& options) {
  drops_rejected_ = options.has("rejected-managed dropped");
  source_ = Source::device;
  undetermined_ = false;
  file_.reset(settings);
  take_in();
}

void Enterprise::edit(const Step& step) {
  file_.edit(step);
  if (step.verb == Verb::set_source) source_ = step.source;
  if (step.verb == Verb::clear) source_ = Source::device;
  if (step.verb == Verb::undetermined) undetermined_ = true;
  if (step.verb == Verb::resolved || step.verb == Verb::clear) undetermined_ = false;
  take_in();
}

void Enterprise::take_in() {
  const std::shared_ptr<const Settings> written = file_.read();
  Settings taken = *written;
  for (const List list : host_lists) {
    for (const std::string& entry : written->entries(list)) {
      if (!is_on_device() || (drops_rejected_ && is_rejected_host(entry))) taken.remove(list, entry);
    }
  }
  is_malformed_ = written->is_malformed();
  if (drops_rejected_ && is_unreadable()) {
    taken = {};
    taken.set(Switch::sandbox, true);
    taken.set(Switch::bypass, false);
  }
  settings_ = std::make_shared<const Settings>(std::move(taken));
}

}  // namespace sandcheck::real
