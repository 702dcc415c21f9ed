#include "services/gateway/client/layout_groups.h"

#include <algorithm>
#include <condition_variable>
#include <utility>

#include "absl/cleanup/cleanup.h"

namespace diorama::gateway {
namespace {

// With fewer calls in flight, a group leaves before it is full.
constexpr int kEnoughCalls = 2;

}  // namespace

struct LayoutGroups::Member {
  const v1::SceneRequest& request;
  v1::LayoutsReply::Result result;
  bool is_sent = false;
  bool is_answered = false;
  std::condition_variable wake;
};

v1::LayoutsReply::Result LayoutGroups::Make(const v1::SceneRequest& request) {
  Member own{request};
  std::unique_lock lock(mutex_);
  waiting_.push_back(&own);
  own.wake.wait(lock, [&] {
    if (own.is_sent) return own.is_answered;
    return calls_ < kEnoughCalls || std::ssize(waiting_) >= full_size_;
  });
  if (!own.is_answered) {
    const std::vector<Member*> group = std::exchange(waiting_, {});
    for (Member* member : group) member->is_sent = true;
    ++calls_;
    lock.unlock();
    const absl::Cleanup answer = [&] {
      lock.lock();
      for (Member* member : group) {
        member->is_answered = true;
        member->wake.notify_one();
      }
      if (--calls_ < kEnoughCalls && !waiting_.empty()) waiting_.front()->wake.notify_one();
    };
    Ask(group);
  }
  return std::move(own.result);
}

void LayoutGroups::Ask(const std::vector<Member*>& group) {
  v1::LayoutsRequest request;
  *request.mutable_versions() = versions_;
  for (const Member* member : group) *request.add_scenes() = member->request;
  auto reply = channel_.Ask<v1::LayoutsReply>(MethodPath("Layouts", "MakeLayouts"), request, call_);
  if (!reply.ok() || reply->results_size() != request.scenes_size()) return;
  full_size_ = std::min(reply->advised_scenes(), kMaxLayoutsACall);
  for (int i = 0; i < reply->results_size(); ++i) group[i]->result.Swap(reply->mutable_results(i));
}

}  // namespace diorama::gateway
