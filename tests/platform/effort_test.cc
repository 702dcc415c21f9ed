#include "platform/rpc/effort.h"

#include <sched.h>

#include <array>
#include <atomic>
#include <future>
#include <utility>

#include "common/parallel.h"
#include "platform/rpc/thread_pool.h"
#include "tests/support/cluster/eventually.h"
#include "tests/support/status_matchers.h"

namespace diorama {
namespace {

using namespace std::chrono_literals;

bool GivesWay() { return sched_getscheduler(0) == SCHED_IDLE; }

// Whether work for a request that has `spent` this much starts by giving way.
bool StartsGivingWay(ThreadPool& pool, std::chrono::microseconds spent) {
  const auto gives_way = std::make_shared<std::promise<bool>>();
  pool.Run([=] { RunGivingWay(spent, [&] { gives_way->set_value(GivesWay()); }); });
  return gives_way->get_future().get();
}

TEST(Effort, ACallWithATimeoutIsStillTheSameRequest) {
  const Call call{.effort = std::make_shared<Effort>()};
  EXPECT_EQ(call.AtMost(std::chrono::seconds(1)).effort, call.effort);
}

TEST(Effort, LargeWorkAndItsHelpersGiveWayOnlyToAFarSmallerRequest) {
  ThreadPool pool(2);
  EXPECT_TRUE(Eventually([&] { return !StartsGivingWay(pool, 1h); }));
  std::atomic<int> working = 0;
  std::atomic<int> gave_way = 0;
  std::atomic<bool> done = false;
  pool.Run([&] {
    RunGivingWay(3s, [&] {
      std::array<bool, 2> counted{};
      ParallelFor(20'000, 2, [&](int /*index*/, int worker) {
        ++working;
        if (GivesWay() && !std::exchange(counted.at(worker), true)) ++gave_way;
        if (gave_way < 2) std::this_thread::sleep_for(1ms);
      });
    });
    done = true;
  });
  ASSERT_TRUE(Eventually([&] { return working > 0; }));
  GiveWayTo(2s);
  const int so_far = working;
  ASSERT_TRUE(Eventually([&] { return working > so_far + 4; }));
  EXPECT_EQ(gave_way, 0);
  GiveWayTo(1s);
  EXPECT_TRUE(Eventually([&] { return done.load(); }));
  EXPECT_EQ(gave_way, 2);
  EXPECT_TRUE(Eventually([&] { return !StartsGivingWay(pool, 0s); }));
}

}  // namespace
}  // namespace diorama
