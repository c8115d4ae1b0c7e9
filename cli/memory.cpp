#include "cli/memory.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <string>

namespace sandcheck::cli {

std::uint64_t available_memory() {
  auto bytes =
      static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
  std::uint64_t number = 0;
  std::ifstream machine("/proc/meminfo");
  for (std::string field; machine >> field;) {
    if (field == "MemAvailable:" && machine >> number) bytes = std::min(bytes, number * 1024);
  }
  if (std::ifstream container("/sys/fs/cgroup/memory.max"); container >> number)
    bytes = std::min(bytes, number);
  if (rlimit own{}; getrlimit(RLIMIT_AS, &own) == 0) bytes = std::min<std::uint64_t>(bytes, own.rlim_cur);
  return bytes;
}

}  // namespace sandcheck::cli
