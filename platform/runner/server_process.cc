#include "platform/runner/server_process.h"

#include <sys/resource.h>

#include <csignal>
#include <initializer_list>

namespace diorama {
namespace {

sigset_t SetOf(std::initializer_list<int> signals) {
  sigset_t set;
  sigemptyset(&set);
  for (const int signal : signals) sigaddset(&set, signal);
  return set;
}

}  // namespace

void BecomeServer() {
  const sigset_t stop_signals = SetOf({SIGTERM, SIGINT});
  pthread_sigmask(SIG_BLOCK, &stop_signals, nullptr);
  std::signal(SIGPIPE, SIG_IGN);
  if (rlimit files{}; getrlimit(RLIMIT_NOFILE, &files) == 0) {
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
  }
}

bool AwaitStopSignal(const std::function<bool()>& carry_on) {
  const sigset_t stop_signals = SetOf({SIGTERM, SIGINT});
  const timespec pause = {.tv_nsec = 250'000'000};
  do {
    if (!carry_on()) return false;
  } while (sigtimedwait(&stop_signals, nullptr, &pause) < 0);
  const sigset_t interrupt = SetOf({SIGINT});
  pthread_sigmask(SIG_UNBLOCK, &interrupt, nullptr);
  return true;
}

}  // namespace diorama
