#pragma once

#include <atomic>
#include <mutex>
#include <utility>
#include <vector>

#include "diorama/v1/layouts.pb.h"
#include "platform/rpc/grpc_channel.h"

namespace diorama::gateway {

inline constexpr int kMaxLayoutsACall = 8;

// Joins the layouts that threads ask for at about the same time into calls of MakeLayouts. A
// request waits for others only while the server has calls to work on. Thread-safe.
class LayoutGroups {
 public:
  LayoutGroups(GrpcChannel channel, v1::Versions versions, Call call)
      : channel_(std::move(channel)), versions_(std::move(versions)), call_(std::move(call)) {}

  // It has no outcome if it was not begun, or if the call failed, perhaps through another request.
  v1::LayoutsReply::Result Make(const v1::SceneRequest& request);

 private:
  struct Member;

  void Ask(const std::vector<Member*>& group);

  const GrpcChannel channel_;
  const v1::Versions versions_;
  const Call call_;
  std::atomic<int> full_size_ = kMaxLayoutsACall;
  std::mutex mutex_;
  std::vector<Member*> waiting_;
  int calls_ = 0;
};

}  // namespace diorama::gateway
