#include "platform/bus/task.h"

#include <unistd.h>

#include <climits>

#include "absl/strings/str_cat.h"

namespace diorama::bus {

std::string ProcessName() {
  std::array<char, HOST_NAME_MAX + 1> host{};
  gethostname(host.data(), HOST_NAME_MAX);
  return absl::StrCat(host.data(), "/", getpid());
}

}  // namespace diorama::bus
