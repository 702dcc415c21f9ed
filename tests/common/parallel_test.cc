#include "common/parallel.h"

#include <gtest/gtest.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <chrono>
#include <latch>
#include <stdexcept>
#include <thread>
#include <vector>

namespace diorama {
namespace {

// The system's id of the helper in a call that needs both of its two threads.
pid_t HelperOfACall() {
  std::latch both(2);
  pid_t helper = 0;
  ParallelFor(2, 2, [&](int, int worker) {
    if (worker == 1) helper = gettid();
    both.arrive_and_wait();
  });
  return helper;
}

TEST(Parallel, DoesEachIndexOnceFromManyCallers) {
  std::vector<std::atomic<int>> done(50);
  ParallelFor(8, 8, [&](int, int) {
    for (int call = 0; call < 100; ++call) ParallelFor(50, 3, [&](int i, int) { ++done[i]; });
  });
  for (const std::atomic<int>& times : done) EXPECT_EQ(times, 800);
}

TEST(Parallel, KeepsItsHelpersBetweenCalls) {
  const pid_t helper = HelperOfACall();
  EXPECT_EQ(HelperOfACall(), helper);
}

TEST(Parallel, NestedCallsShareALimit) {
  std::atomic<int> working = 0;
  std::atomic<bool> exceeded = false;
  const ThreadLimit limit(3);
  ParallelFor(2, 8, [&](int, int) {
    ParallelFor(20, 8, [&](int, int) {
      if (++working > 3) exceeded = true;
      std::this_thread::sleep_for(std::chrono::microseconds(200));
      --working;
    });
  });
  EXPECT_FALSE(exceeded);
}

TEST(Parallel, AHelpersExceptionReachesTheCaller) {
  std::latch both(2);
  const auto work = [&](int, int worker) {
    both.arrive_and_wait();
    if (worker == 1) throw std::runtime_error("no memory");
  };
  EXPECT_THROW(ParallelFor(2, 2, work), std::runtime_error);
}

TEST(Parallel, AForkedChildStartsHelpersOfItsOwn) {
#ifdef __has_feature
#if __has_feature(thread_sanitizer)
  GTEST_SKIP() << "ThreadSanitizer lets no thread start after a fork";
#endif
#endif
  HelperOfACall();
  const pid_t child = fork();
  if (child == 0) _exit(HelperOfACall() == 0 ? 1 : 0);
  int status = -1;
  waitpid(child, &status, 0);
  EXPECT_EQ(status, 0);
}

}  // namespace
}  // namespace diorama
