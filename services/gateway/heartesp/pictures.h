#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "diorama/v1/heartesp.pb.h"
#include "services/gateway/backend.h"

namespace diorama::gateway {

// The HeartEspPictures service. A player needs no token, so it draws only what their own game
// names, and each picture once. Thread-safe.
class HeartEspPictures {
 public:
  explicit HeartEspPictures(Backend& backend) : backend_(backend) {}

  absl::StatusOr<v1::Portrait> GetPortrait(const v1::GetPortraitRequest& request,
                                           const Call& call) const;
  absl::StatusOr<v1::RearrangedRoom> GetRearrangedRoom(const v1::GameRequest& request,
                                                       const Call& call) const;

 private:
  Backend& backend_;
};

}  // namespace diorama::gateway
