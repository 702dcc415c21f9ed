#pragma once

#include <csignal>
#include <initializer_list>

namespace diorama {

// While it lives, the signals that end a program wait, for this thread. Ctrl-C then leaves no
// draft.
class HeldSignals {
 public:
  HeldSignals() {
    sigset_t endings;
    sigemptyset(&endings);
    for (const int ending : {SIGINT, SIGTERM, SIGHUP}) sigaddset(&endings, ending);
    pthread_sigmask(SIG_BLOCK, &endings, &before_);
  }
  ~HeldSignals() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }
  HeldSignals(const HeldSignals&) = delete;
  HeldSignals& operator=(const HeldSignals&) = delete;

 private:
  sigset_t before_{};
};

}  // namespace diorama
