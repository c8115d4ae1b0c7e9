#include "real-backend/replay/replay.hpp"

#include <fmt/format.h>
#include <sys/utsname.h>

#include <algorithm>
#include <atomic>
#include <fstream>
#include <future>

#include "real-backend/lab/isolation.hpp"
#include "real-backend/replay/judge.hpp"
#include "real-backend/replay/messages.hpp"
#include "real-backend/replay/work_queue.hpp"
#include "scenarios/results/stopwatch.hpp"

namespace sandcheck::real {
namespace {

std::string operating_system() {
  utsname kernel{};
  uname(&kernel);
  std::string text = fmt::format("Linux {} {}", &kernel.release[0], &kernel.machine[0]);
  constexpr std::string_view key = "PRETTY_NAME=\"";
  std::ifstream release("/etc/os-release");
  for (std::string line; std::getline(release, line);) {
    if (line.starts_with(key)) return line.substr(key.size(), line.rfind('"') - key.size()) + ", " + text;
  }
  return text;
}

/// The part of a replay that runs inside the lab.
class LabRun {
 public:
  LabRun(std::span<const Scenario> scenarios, const Backend& backend, const Oracle& oracle,
         const ReplayOptions& options)
      : scenarios_(scenarios),
        backend_(&backend),
        oracle_(&oracle),
        options_(&options),
        workers_(static_cast<unsigned>(std::clamp<std::size_t>(scenarios.size(), 1, options.jobs))),
        // With one stretch they are taken in order, so all those before a breach have run.
        queue_(scenarios, options.stop_at_breach ? 1 : workers_,
               backend.is_reference_host && !options.stop_at_breach) {}

  void operator()(Lab& lab, const Messenger& send) {
    Stage first(lab, 0);
    const Examined examined = examine(first);
    send(encoded(examined));
    if (examined.label != Label::pass) return;

    std::vector<std::future<void>> others;
    for (unsigned number = 1; number < workers_; ++number) {
      others.push_back(std::async(std::launch::async, [&, number] {
        Stage stage(lab, number);
        work(stage, send);
      }));
    }
    work(first, send);
    for (std::future<void>& other : others) other.get();
  }

 private:
  Examined examine(Stage& stage) const {
    Examined examined{backend_->subject};
    try {
      if (!backend_->is_reference_host) stage.lab().protect_real_files(backend_->writes_working_directory);
      if (backend_->examine) backend_->examine(stage, examined.subject);
    } catch (const std::exception& error) {
      examined.label = label_for(error);
      examined.reason = fit_to_show(error.what(), stage.lab());
      if (const auto* trouble = dynamic_cast<const Trouble*>(&error))
        examined.output = fit_to_show(trouble->output(), stage.lab());
    }
    return examined;
  }

  void work(Stage& stage, const Messenger& send) {
    if (backend_->is_reference_host) settle_on_core(stage.number(), workers_);
    Judge judge(stage, *backend_, *options_);
    while (const std::optional<std::size_t> index = queue_.take(stage.number())) {
      ScenarioResult result = judge.run(scenarios_[*index], (*oracle_)(scenarios_[*index]));
      const bool stops = options_->stop_at_breach && std::ranges::any_of(result.steps, is_breach);
      send(encoded(Replayed{*index, std::move(result)}));
      if (stops) is_stopped_ = true;
      if (is_stopped_) return;
    }
  }

  std::span<const Scenario> scenarios_;
  const Backend* backend_;
  const Oracle* oracle_;
  const ReplayOptions* options_;
  unsigned workers_;
  WorkQueue queue_;
  std::atomic<bool> is_stopped_ = false;
};

}  // namespace

RunResult replay(std::span<const Scenario> scenarios, const Backend& backend, const Oracle& oracle,
                 const ReplayOptions& options) {
  const Stopwatch stopwatch;
  Examined examined{backend.subject};
  std::vector<std::optional<ScenarioResult>> results(scenarios.size());
  std::size_t done = 0;
  LabRun in_lab(scenarios, backend, oracle, options);
  const LabEnd end = run_isolated(std::ref(in_lab), [&](std::string_view bytes) {
    LabMessage message = decoded(bytes);
    if (auto* replayed = std::get_if<Replayed>(&message)) {
      results.at(replayed->index) = std::move(replayed->result);
      if (options.progress) options.progress("replay", ++done, scenarios.size());
    } else {
      examined = std::get<Examined>(std::move(message));
    }
  });

  RunResult run{.subject = examined.subject, .interrupted = end.interrupted};
  run.subject.os = operating_system();
  if (examined.label == Label::pass) {
    examined.label = Label::inconclusive;
    examined.reason = "the lab stopped: " + (end.failure.empty() ? "its process died" : end.failure);
  }
  for (std::size_t index = 0; index < scenarios.size(); ++index) {
    if (auto& result = results[index]) {
      run.scenarios.push_back(std::move(*result));
      if (options.stop_at_breach && std::ranges::any_of(run.scenarios.back().steps, is_breach)) break;
    } else if (!end.interrupted) {
      run.scenarios.push_back(
          not_run(scenarios[index], oracle(scenarios[index]), examined.label, examined.reason));
      if (auto& steps = run.scenarios.back().steps; !steps.empty() && !examined.output.empty()) {
        steps.front().evidence = std::make_shared<const Evidence>(Evidence{.output = examined.output});
      }
      run.notes = {examined.reason};
    }
  }
  run.seconds = stopwatch.seconds();
  return run;
}

}  // namespace sandcheck::real
