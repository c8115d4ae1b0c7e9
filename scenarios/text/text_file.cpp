#include "scenarios/text/text_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

#include "scenarios/text/lexicon.hpp"

namespace sandcheck {
namespace {

BadInput unreadable(const std::string& name) {
  return {{name}, "cannot read it: " + std::generic_category().message(errno)};
}

std::string read_stream(std::FILE* stream, const std::string& name, const Limit& limit) {
  std::string text;
  struct stat facts{};
  if (::fstat(::fileno(stream), &facts) == 0 && S_ISREG(facts.st_mode)) {
    if (static_cast<std::size_t>(facts.st_size) > limit.most) throw past_limit(limit, {name});
    text.reserve(static_cast<std::size_t>(facts.st_size));
  }
  std::array<char, 1U << 16U> buffer{};
  while (const std::size_t count = std::fread(buffer.data(), 1, buffer.size(), stream)) {
    const std::string_view piece(buffer.data(), count);
    if (text.size() + count > limit.most) throw past_limit(limit, {name});
    text += piece;
    if (piece.find('\0') != std::string_view::npos) require_utf8(text, name);  // an endless device stops here
  }
  if (std::ferror(stream) != 0) throw unreadable(name);
  return text;
}

struct StreamCloser {
  void operator()(std::FILE* stream) const { std::fclose(stream); }
};

}  // namespace

std::string read_text(const std::string& path, const Limit& limit) {
  // A plain open would wait for ever on a named pipe that nobody writes to.
  const int descriptor = ::open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  const std::unique_ptr<std::FILE, StreamCloser> stream(descriptor < 0 ? nullptr
                                                                       : ::fdopen(descriptor, "rb"));
  if (!stream || ::fcntl(descriptor, F_SETFL, 0) != 0) throw unreadable(path);
  return read_stream(stream.get(), path, limit);
}

std::string read_standard_input() {
  return read_stream(stdin, std::string(standard_input_name), limits::file_bytes);
}

std::string_view require_utf8(std::string_view text, const std::string& file) {
  text.remove_prefix(lexicon::matched<peg::utf8::bom>(text));
  const std::size_t valid =
      lexicon::matched<peg::star<peg::sor<peg::range<1, 127>, peg::utf8::not_one<0>>>>(text);
  if (valid < text.size()) {
    throw BadInput(locate(text, valid, file), "this is not UTF-8 text",
                   "if its encoding is UTF-16 or a Windows code page, save it as UTF-8");
  }
  return text;
}

Location locate(std::string_view text, std::size_t offset, const std::string& file) {
  const std::string_view before = text.substr(0, offset);
  const auto begins_character = [](unsigned char byte) { return (byte & 0xC0U) != 0x80U; };
  return {file, static_cast<std::uint32_t>(std::ranges::count(before, '\n') + 1),
          static_cast<std::uint32_t>(
              std::ranges::count_if(before.substr(before.rfind('\n') + 1), begins_character) + 1)};
}

std::string on_one_line(std::string_view text) {
  std::string line;
  while (!text.empty()) {
    const std::size_t plain = lexicon::matched<peg::star<lexicon::Printable>>(text);
    line += text.substr(0, plain);
    text.remove_prefix(plain);
    if (text.empty()) break;
    line += ' ';
    text.remove_prefix(std::max<std::size_t>(1, lexicon::matched<peg::utf8::any>(text)));
  }
  return line;
}

}  // namespace sandcheck
