#include "real-backend/lab/fixture_tree.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <climits>
#include <filesystem>

#include "model/vocabulary/places.hpp"
#include "real-backend/lab/lab.hpp"
#include "real-backend/os/trouble.hpp"

namespace sandcheck::real {
namespace {

/// bubblewrap puts a prefix of its own before each path.
constexpr std::size_t longest_real_path = PATH_MAX - 64;

/// Its length varies, so that `stat` has a true size to find.
std::string new_marker(std::uint64_t serial) { return "marker-" + random_digits(24 + (serial % 64)) + "\n"; }

}  // namespace

FixtureTree::FixtureTree(std::string root) : root_(std::move(root)) { make_folder("/"); }

std::string FixtureTree::real_path(std::string_view path) const {
  return path == "/" ? root_ : std::string(root_).append(path);
}

const Fixture* FixtureTree::find(std::string_view path) const {
  const auto found = fixtures_.find(path);
  return found == fixtures_.end() ? nullptr : &found->second;
}

const Fixture& FixtureTree::make_folder(std::string_view path) {
  return make(path, Fixture::Kind::folder, {});
}

const Fixture& FixtureTree::make_file(std::string_view path) { return make(path, Fixture::Kind::file, {}); }

const Fixture& FixtureTree::make_link(std::string_view path, std::string_view target) {
  return make(path, Fixture::Kind::link, real_path(target));
}

const Fixture& FixtureTree::make(std::string_view path, Fixture::Kind kind, std::string_view target) {
  if (const Fixture* present = find(path)) {
    if (present->kind == kind && (kind != Fixture::Kind::link || present->content == target)) return *present;
    remove(path);
  }
  const std::string real = real_path(path);
  if (real.size() > longest_real_path || path.size() - path.rfind('/') - 1 > NAME_MAX) {
    throw CannotStage("a path or a name in it is too long for a real file");
  }
  if (path != "/") make_folder(parent_of(path));

  Fixture fixture{kind, std::string(target), ++made_};
  switch (kind) {
    case Fixture::Kind::folder: checked(mkdir(real.c_str(), 0755), real); break;
    case Fixture::Kind::link: checked(symlink(fixture.content.c_str(), real.c_str()), real); break;
    case Fixture::Kind::file:
      fixture.content = new_marker(fixture.serial);
      write_file(real, fixture.content);
      break;
  }
  return fixtures_.emplace(path, std::move(fixture)).first->second;
}

void FixtureTree::restore(std::string_view path) {
  Fixture& fixture = fixtures_.at(std::string(path));
  fixture.serial = ++made_;
  write_file(real_path(path), fixture.content);
}

void FixtureTree::remove(std::string_view path) {
  std::filesystem::remove_all(real_path(path));
  const std::string top(path);
  const std::string inside = top == "/" ? top : top + '/';
  auto below = fixtures_.lower_bound(inside);
  while (below != fixtures_.end() && below->first.starts_with(inside)) below = fixtures_.erase(below);
  fixtures_.erase(top);
}

void FixtureTree::clear() {
  remove("/");
  make_folder("/");
}

}  // namespace sandcheck::real
