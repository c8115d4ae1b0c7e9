#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

namespace sandcheck::reports {

/// Replaces a file in one move, so that a failure leaves the old one whole. A device or pipe is written in
/// place. Throws std::system_error.
void write_file(const std::filesystem::path& file, std::string_view text);

/// Makes the file's folder, and throws BadInput unless `write_file` could write there.
void require_writable(const std::filesystem::path& file);

struct OutputFile {
  std::string name;
  std::string text;
  bool executable = false;
};

/// Makes the folder, and throws BadInput unless `write_folder` could write files of these names there.
void require_own_folder(const std::filesystem::path& folder, std::span<const std::string_view> names);

/// Writes all of the files or none. The folder keeps a list of what sandcheck wrote, and a file that is not
/// on it, or was edited since, is never replaced. Two runs take turns.
void write_folder(const std::filesystem::path& folder, std::span<const OutputFile> files);

}  // namespace sandcheck::reports
