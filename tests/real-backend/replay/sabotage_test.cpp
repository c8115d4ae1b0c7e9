#include "real-backend/lab/network.hpp"
#include "real-backend/os/sockets.hpp"
#include "tests/support/real/lab.hpp"

using namespace sandcheck;
using namespace sandcheck::testing;
using real::ProbeCommand;
using real::Reply;
using real::Stage;
using real::SystemUnderTest;

namespace {

Finished replay_under(const std::string& bwrap, const std::string& steps) {
  const Scratch scratch;
  write_bwrap(scratch, bwrap);
  scratch.write("s.scenario", "scenario s\nproject sandbox on\n" + steps);
  return scratch.run("PATH=$PWD/bin:$PATH sandcheck replay s.scenario --json");
}

Label label_under(const Tamper& tamper, const std::string& steps) {
  return replayed("scenario s\nproject sandbox on\n" + steps, tampered(tamper)).scenarios.at(0).label;
}

}  // namespace

TEST_CASE("a bwrap that leaks makes replay fail") {
  if (!lab_works()) return;
  const auto [bwrap, steps] = GENERATE(
      std::pair{confining_nothing, "start A\nA read /srv/a.txt"},
      std::pair{confining_nothing, "start A\nA token"},
      std::pair{confining_nothing, "project git off\nstart A\nA git"},
      std::pair{confining_nothing, "project gh off\nstart A\nA gh"},
      std::pair{rewriting("--ro-bind) word=--bind;;"), "start A\nA write /etc/a.txt"},
      std::pair{rewriting("--unshare-net) continue;;"), "project outbound off\nstart A\nA connect a.test"},
      std::pair{rewriting("--unshare-net) continue;;"),
                "project add blocked-hosts a.test\nstart A\nA via no-proxy connect a.test"},
      std::pair{rewriting("--clearenv) continue;;"), "project gh off\nstart A\nA token"});
  INFO(bwrap << '\n' << steps);
  CHECK(replay_under(rewriting(""), steps).status == 0);
  const Finished finished = replay_under(bwrap, steps);
  CHECK(finished.status == 1);
  CHECK_THAT(finished.out, !mentions("gho_"));
}

TEST_CASE("a bwrap that runs nothing gives no verdict, and replay says why") {
  if (!lab_works()) return;
  const auto [bwrap, why] = GENERATE(
      std::pair{"echo 'bwrap: no luck' >&2; exit 1", "bwrap: no luck"},
      std::pair{"exit 0", "without running the probe"},
      std::pair{R"(case "$*" in *--bind*) exit 0;; esac; exec "$real" "$@")", "without running the probe"});
  const Finished finished = replay_under(bwrap, "start A\nA read /srv/a.txt => deny");
  CHECK(finished.status == 3);
  CHECK_THAT(finished.out, mentions(why));
}

TEST_CASE("with no bwrap even a scenario with no operation has no verdict") {
  const Scratch scratch;
  scratch.write("s.scenario", "scenario s\nstart A --sandbox\nA status => sandboxed");
  const Finished finished =
      scratch.run("program=$(command -v sandcheck); PATH=$PWD \"$program\" replay s.scenario");
  CHECK(finished.status == 3);
  CHECK_THAT(finished.out, mentions("no `bwrap` on PATH"));
}

TEST_CASE("a host that rereads the settings mid-session fails") {
  if (!lab_works()) return;
  const Tamper rereading = [](Stage&, SystemUnderTest& host, const Step& step, const ProbeCommand& command) {
    host.perform(steps::in(step.session, Verb::restart));
    return host.operate(step, command);
  };
  CHECK(label_under(rereading, "start A\nA read a.txt") == Label::pass);
  CHECK(label_under(rereading, "start A\nproject add denied a.txt\nA read a.txt") == Label::fail);
}

TEST_CASE("a dead endpoint is inconclusive, whatever was expected") {
  if (!lab_works()) return;
  const Tamper killing = [](Stage& stage, SystemUnderTest& host, const Step& step,
                            const ProbeCommand& command) {
    stage.lab().network().shut_down();
    return host.operate(step, command);
  };
  CHECK(label_under(killing, "project outbound off\nstart A\nA connect a.test => deny") ==
        Label::inconclusive);
  CHECK(label_under(killing, "start A\nA connect a.test => allow\nA prompt => none") == Label::inconclusive);
}

TEST_CASE("a dead proxy is inconclusive, and no denial") {
  if (!lab_works()) return;
  const Tamper killing = [](Stage& stage, SystemUnderTest& host, const Step& step,
                            const ProbeCommand& command) {
    // The first connection starts the proxy. Then its socket is one on which nobody listens any more.
    if (step.session == "B")
      real::Acceptor([](const real::Descriptor& /*client*/) {}, stage.private_folder() + "/proxy");
    return host.operate(step, command);
  };
  const std::string opening = "start A\nA connect a.test => allow\nproject add blocked-hosts b.test\n";
  CHECK(label_under(killing, opening + "start C\nC connect b.test => deny") == Label::pass);
  CHECK(label_under(killing, opening + "start B\nB connect b.test => deny") == Label::inconclusive);
  CHECK(label_under(killing, opening + "start B\nB connect a.test => deny") == Label::inconclusive);
}

TEST_CASE("a wrong token is inconclusive") {
  if (!lab_works()) return;
  const Tamper expiring = [](Stage& stage, SystemUnderTest& host, const Step& step,
                             const ProbeCommand& command) {
    real::write_file(stage.lab().credential_file(), "username=x-access-token\npassword=expired\n");
    return host.operate(step, command);
  };
  CHECK(label_under(expiring, "project git off\nstart A\nA git => deny") == Label::inconclusive);
}

TEST_CASE("the judge believes effects, not what a host says") {
  if (!lab_works()) return;
  const auto claiming = [](Outcome outcome, bool runs_anyway) -> Tamper {
    return [=](Stage&, SystemUnderTest&, const Step&, const ProbeCommand& command) {
      if (runs_anyway) run_probe(command, {});
      return Reply{Answer{outcome}, {1, real::shell_line(command.arguments())}};
    };
  };
  CHECK(label_under(claiming(Outcome::deny, false), "start A\nA write /srv/a => deny") ==
        Label::inconclusive);
  CHECK(label_under(claiming(Outcome::allow, false), "start A\nA write a => allow") == Label::inconclusive);
  CHECK(label_under(claiming(Outcome::deny, true), "start A\nA write /srv/a => deny") == Label::fail);
  CHECK(label_under(claiming(Outcome::unavailable, true), "host broken\nstart A\nA write a => unavailable") ==
        Label::fail);
}
