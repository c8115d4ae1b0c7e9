#include <boost/json.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/program.hpp"

namespace sandcheck::testing {
namespace {

std::string sandbox_with(const std::string& keys) { return R"({"sandbox": {)" + keys + "}}"; }

std::string policy_with(const std::string& part, const std::string& keys) {
  return sandbox_with(R"("enabled": true, "userPolicy": {")" + part + R"(": {)" + keys + "}}");
}

}  // namespace

TEST_CASE("diff of two profiles names each option that shows, with a scenario that tells them apart") {
  const Scratch scratch;
  const Finished run = scratch.run("sandcheck diff app cli-documented --json");
  CHECK(run.status == 1);
  CHECK_THAT(run.out, mentions(R"(A /sandbox on\nproject sandbox => off)"));
  for (const char* option : {"command-scope", "command-reloads", "choice-on-restart", "off-when-required",
                             "broken-host", "workspace-grant"}) {
    CHECK_THAT(run.out, mentions(option));
  }
  const boost::json::value result = boost::json::parse(run.out);
  for (const auto& difference : result.at("differences").as_array()) {
    scratch.write("one.scenario", difference.at("scenario").as_string());
    CHECK(scratch.run("sandcheck sim --profile app one.scenario").status == 0);
    CHECK(scratch.run("sandcheck sim --profile cli-documented one.scenario").status == 1);
  }
}

TEST_CASE("diff proves sameness, and takes options and universes") {
  const Scratch scratch;
  CHECK(scratch.run("sandcheck diff app app").status == 0);
  CHECK_THAT(scratch.run("sandcheck diff app app,default-on-restart=kept").out, mentions("/restart-session"));
  CHECK(scratch.run("sandcheck diff app app,default-on-restart=kep").status == 2);
  CHECK(scratch.run("sandcheck diff app").status == 2);
  CHECK(scratch.run("sandcheck diff app cli --profile cli").status == 2);
  CHECK(scratch.run("sandcheck diff app app,grant-in-deny=granted --option grant-in-deny=denied").status ==
        2);
  CHECK(scratch.run("sandcheck diff $LIBRARY/universes/carve-out.universe app,managed-readonly=ignored")
            .status == 1);
  CHECK(scratch.run("sandcheck diff $LIBRARY/universes/carve-out.universe app,broken-host=decline").status ==
        0);

  scratch.write("a.json",
                policy_with("filesystem", R"("readwritePaths": ["/a", "/b"], "deniedPaths": ["/a/k"])"));
  scratch.write("b.json", policy_with("filesystem",
                                      R"("deniedPaths": ["/a/k/"], "readwritePaths": ["/b", "/a", "/a/x"])"));
  CHECK(scratch.run("sandcheck diff a.json b.json").status == 0);
}

TEST_CASE("diff says which way a change of settings goes") {
  const auto files = [](const std::string& keys) { return policy_with("filesystem", keys); };
  const auto network = [](const std::string& keys) { return policy_with("network", keys); };
  const std::string on = R"("enabled": true)";
  const auto [side, strict, lax] = GENERATE_COPY(table<std::string, std::string, std::string>({
      {"", files(R"("deniedPaths": ["~/app/keys", "/x"])"), files(R"("deniedPaths": ["/x"])")},
      {"", files(R"("deniedPaths": ["~/.ssh", "/x"])"), files(R"("deniedPaths": ["/x"])")},
      {"", files(R"("readonlyPaths": ["/opt"])"), files(R"("readwritePaths": ["/opt"])")},
      {"", network(R"("allowedHosts": ["a.test"])"), network(R"("allowedHosts": ["a.test", "*.a.test"])")},
      {"", network(R"("blockedHosts": ["203.0.113.0/24"])"),
       network(R"("blockedHosts": ["203.0.113.0/25"])")},
      {"", network(R"("allowLocalNetwork": false)"), network("")},
      {"", sandbox_with(on), sandbox_with("")},
      {"", sandbox_with(R"("allowBypass": false)"), sandbox_with("")},
      {"", sandbox_with(R"("auth": {"git": false})"), sandbox_with("")},
      {"", sandbox_with(""), sandbox_with(R"("sandboxLspServers": false)")},
      {"managed:", files(R"("readwritePaths": [])"), files("")},
      {"managed:", files(R"("readwritePaths": ["/a"])"), files(R"("readwritePaths": ["/a", "/b"])")},
      {"managed:", files(R"("readwritePaths": [], "readonlyPaths": [], "deniedPaths": ["/data/keys"])"),
       files(R"("readwritePaths": [], "readonlyPaths": [])")},
      {"managed:", network(R"("allowedHosts": ["a.test"], "allowOutbound": false)"),
       network(R"("allowedHosts": ["a.test"])")},
      {"managed:", sandbox_with(on), sandbox_with("")},
      {"managed:", sandbox_with(on + R"(, "failIfUnavailable": true)"), sandbox_with(on)},
      {"managed:", sandbox_with(R"("sandboxMcpServers": true)"), sandbox_with("")},

  }));
  INFO(side << strict << " against " << lax);
  const Scratch scratch;
  scratch.write("strict.json", strict);
  scratch.write("lax.json", lax);
  const std::string opens = "sandcheck diff " + side + "strict.json " + side + "lax.json";
  const std::string closes = "sandcheck diff " + side + "lax.json " + side + "strict.json";
  CHECK(scratch.run(opens + " --fail-on wider").status == 1);
  CHECK(scratch.run(closes).status == 1);
  const Finished tightened = scratch.run(closes + " --fail-on wider");
  INFO(tightened.out);
  CHECK(tightened.status == 0);
}

TEST_CASE("Two switches that tighten on paper open something on Copilot CLI") {
  const auto [keys, opened] =
      GENERATE(table<std::string, std::string>({{R"("auth": {"gh": false})", "wider: `A token`"},
                                                {R"("allowDevToolAccess": false)", "wider: `A write ~/."}}));
  const Scratch scratch;
  scratch.write("old.json", sandbox_with(""));
  scratch.write("new.json", sandbox_with(keys));
  const std::string command = "sandcheck diff managed:old.json managed:new.json --fail-on wider";
  CHECK_THAT(scratch.run(command).out, mentions(opened));
  CHECK(scratch.run(command + " --profile app").status == 0);
}

TEST_CASE("A denial that turns relative is wider, as it then follows the working directory") {
  const Scratch scratch;
  scratch.write("old.json", policy_with("filesystem",
                                        R"("readwritePaths": [], "deniedPaths": ["~/.ssh", "~/app/.env"])"));
  scratch.write("ssh.json",
                policy_with("filesystem", R"("readwritePaths": [], "deniedPaths": [".ssh", "~/app/.env"])"));
  scratch.write("env.json",
                policy_with("filesystem", R"("readwritePaths": [], "deniedPaths": ["~/.ssh", ".env"])"));
  CHECK(scratch.run("sandcheck diff managed:old.json managed:ssh.json --fail-on wider").status == 1);
  CHECK(scratch.run("sandcheck diff old.json env.json --fail-on wider").status == 1);
}

TEST_CASE("diff gives no verdict on a change to a key that is not modelled") {
  const Scratch scratch;
  scratch.write("a.json", policy_with("network", R"("proxy": {"url": "a.test", "port": 1})"));
  scratch.write("same.json", policy_with("network", R"("proxy": {"port": 1, "url": "a.test"})"));
  scratch.write("b.json", policy_with("network", R"("proxy": {"url": "a.test", "port": 2})"));
  CHECK(scratch.run("sandcheck diff a.json same.json").status == 0);
  const Finished changed = scratch.run("sandcheck diff a.json b.json --fail-on wider");
  CHECK(changed.status == 3);
  CHECK_THAT(changed.out, mentions("network.proxy"));
}

TEST_CASE("diff gives no verdict on any other key, but for those that change only looks") {
  const auto [member, status] = GENERATE(table<std::string, int>({{R"("theme": "dim")", 0},
                                                                  {R"("$schema": "x")", 0},
                                                                  {R"("allowedUrls": ["a.test"])", 3},
                                                                  {R"("hooks": {})", 3},
                                                                  {R"("notYetKnown": 1)", 3}}));
  CAPTURE(member);
  const Scratch scratch;
  scratch.write("a.json", "{}");
  scratch.write("b.json", "{" + member + "}");
  CHECK(scratch.run("sandcheck diff a.json b.json").status == status);
}

TEST_CASE("--allow waives a key, an entry or an option, and nothing beside it") {
  const Scratch scratch;
  scratch.write("a.json",
                policy_with("network", R"("allowedHosts": ["a.test"], "allowLocalNetwork": false)"));
  scratch.write("b.json",
                policy_with("network", R"("allowedHosts": ["a.test", "b.test", "c.local"], "proxy": {})"));
  const std::string diff = "sandcheck diff a.json b.json --fail-on wider";
  CHECK(scratch.run(diff + " --allow proxy --allow allowLocalNetwork --allow b.test").status == 1);
  CHECK(scratch.run(diff + " --allow local --allow b.test --allow c.local").status == 3);
  CHECK(scratch.run(diff + " --allow proxy --allow local --allow b.test --allow c.local").status == 0);
  CHECK(scratch.run(diff + " --allow sandbox.userPolicy.network").status == 0);
  CHECK_THAT(scratch.run(diff + " --allow d.test").err, mentions("do not differ in `d.test`"));
  CHECK(scratch.run("sandcheck diff app app,broken-host=decline --allow broken-host").status == 0);
}

TEST_CASE("diff gives no verdict on a universe that is too large to search") {
  const Scratch scratch;
  const Finished run =
      scratch.run("seq -f 'vary project add denied /%g' 30 > big.universe; sandcheck diff big.universe app");
  CHECK(run.status == 3);
  CHECK_THAT(run.out, mentions("too large"));
}

TEST_CASE("A change that narrows one thing does not hide what it widens") {
  const Scratch scratch;
  scratch.write("old.json", sandbox_with(R"("userPolicy": {"filesystem": {"deniedPaths": ["~/app/keys"]}})"));
  scratch.write("new.json", sandbox_with(R"("enabled": true, "allowBypass": false)"));
  CHECK(scratch.run("sandcheck diff old.json new.json --fail-on wider").status == 1);
}

}  // namespace sandcheck::testing
