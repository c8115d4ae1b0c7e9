#include "scenarios/text/entries.hpp"

#include <fmt/format.h>

#include "model/vocabulary/address.hpp"
#include "scenarios/text/lexicon.hpp"
#include "scenarios/text/limits.hpp"

namespace sandcheck {
namespace {

struct HostLabel
    : peg::plus<peg::sor<peg::alnum, peg::one<'-', '_'>,
                         peg::seq<peg::not_at<lexicon::Blank>, peg::utf8::range<0xA1, 0x10FFFF>>>> {};
struct HostName : peg::list_tail<HostLabel, peg::one<'.'>> {};

bool is_host_name(std::string_view text) {
  const bool looks_like_address = text.find_first_not_of("0123456789.") == std::string_view::npos;
  return !looks_like_address && lexicon::matched<HostName>(text) == text.size();
}

[[noreturn]] void refuse_host(std::string_view text, std::string_view forms) {
  const bool is_url = text.find("://") != std::string_view::npos;
  throw BadInput({}, fmt::format("`{}` is not {}", text, forms),
                 is_url ? "give the host alone, with no scheme, port or path"
                        : "write it like example.com, 192.0.2.1 or 2001:db8::1, with no port");
}

}  // namespace

void require_path(std::string_view text) {
  if (text.empty()) throw BadInput({}, "a path or host is empty", "fill it in, or remove it");
  if (text.size() > limits::entry_bytes.most) throw past_limit(limits::entry_bytes, {});
  if (lexicon::matched<peg::star<lexicon::Printable>>(text) < text.size()) {
    throw BadInput({}, "a path or host holds a control character",
                   R"(in JSON, double each backslash: "C:\\temp")");
  }
}

void require_host(std::string_view text) {
  require_path(text);
  if (!is_host_name(text) && (text.find('/') != std::string_view::npos || !address_block(text))) {
    refuse_host(text, "one host name or address");
  }
}

void require_entry(List list, std::string_view text) {
  require_path(text);
  if (holds_paths(list) || text == "*") return;
  if (is_host_name(text.starts_with("*.") ? text.substr(2) : text) || address_block(text)) return;
  if (address_block(text.substr(0, text.find('/')))) {
    throw BadInput({}, fmt::format("`{}` is not a CIDR block", text),
                   "the length after `/` is 0 to 32, or to 128 for IPv6");
  }
  refuse_host(text, "a host name, `*`, `*.name`, an address or a CIDR block");
}

}  // namespace sandcheck
