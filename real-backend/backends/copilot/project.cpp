#include "real-backend/backends/copilot/project.hpp"

#include <array>
#include <filesystem>

namespace sandcheck::real {
namespace {

/// A manifest in the working directory brings its ecosystem's grants, by its name alone.
constexpr std::array manifests{"package.json",   "pyproject.toml", "Cargo.toml", "go.mod",
                               "pom.xml",        "build.gradle",   "lab.csproj", "Gemfile",
                               "CMakeLists.txt", "MODULE.bazel"};

/// The tree does not learn of such a file, so a step that names it gets a fixture in its place.
void provide_file(Stage& stage, const std::string& path, std::string_view text) {
  const std::string real = stage.real_path(path);
  if (!std::filesystem::exists(std::filesystem::symlink_status(real))) write_file(real, text);
}

}  // namespace

void furnish_project(Stage& stage) {
  const Places& places = stage.places();
  for (const char* name : manifests) provide_file(stage, child_of(places.cwd(), name), "{}\n");
  if (places.cwd() == places.workspace()) return;
  // Copilot takes the repository for the workspace, and starts a language server at its root.
  for (const char* name : manifests) provide_file(stage, child_of(places.workspace(), name), "{}\n");
  const std::string repository = child_of(places.workspace(), ".git");
  provide_file(stage, child_of(repository, "HEAD"), "ref: refs/heads/main\n");
  for (const char* folder : {"objects", "refs"}) stage.tree().make_folder(child_of(repository, folder));
}

}  // namespace sandcheck::real
