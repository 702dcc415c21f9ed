#pragma once

#include <memory>
#include <stop_token>

#include "absl/status/statusor.h"
#include "diorama/v1/placer.pb.h"
#include "platform/config/environment.h"

namespace diorama::placer {

// The Placer service of placer.proto. Thread-safe.
class Handler {
 public:
  static absl::StatusOr<std::unique_ptr<Handler>> Open(const Environment& environment);

  explicit Handler(int threads) : threads_(threads) {}

  absl::StatusOr<v1::Layout> Place(const v1::PlaceRequest& request,
                                   std::stop_token stop = {}) const;
  absl::StatusOr<v1::Site> PlanSite(const v1::Brief& brief) const;
  absl::StatusOr<v1::LandReply> LayOutLand(const v1::LandRequest& request,
                                           std::stop_token stop = {}) const;
  absl::StatusOr<v1::Site> PlaceCast(const v1::Site& site) const;
  absl::StatusOr<v1::Play> Mark(const v1::MarkRequest& request) const;

 private:
  int threads_;
};

}  // namespace diorama::placer
