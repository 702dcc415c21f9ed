#pragma once

#include <filesystem>
#include <memory>

#include "absl/status/statusor.h"
#include "diorama/v1/plots.pb.h"
#include "platform/config/environment.h"
#include "platform/rpc/service.h"

namespace diorama::mediator::learning {

// The Plots service of plots.proto. Thread-safe.
struct Handler {
  static absl::StatusOr<std::unique_ptr<Handler>> Open(const Environment& environment) {
    return std::make_unique<Handler>(Handler{environment.folders.wordnet, environment.store});
  }

  absl::StatusOr<v1::LearntPlot> LearnPlot(const v1::LearnRequest& request) const;

  absl::StatusOr<v1::ListTopicsReply> ListTopics(const v1::ListTopicsRequest& request) const;
  absl::StatusOr<v1::Topic> AddAccount(const v1::AddAccountRequest& request) const;

  absl::StatusOr<v1::Topic> OpenTopic(const v1::OpenTopicRequest& request) const;
  absl::StatusOr<v1::TopicPlot> GetTopic(const v1::TopicRequest& request) const;
  absl::StatusOr<v1::TopicPlot> ChangeTopic(const v1::ChangeTopicRequest& request) const;
  absl::StatusOr<v1::ListTopicsReply> DeleteTopic(const v1::TopicRequest& request) const;

  std::filesystem::path wordnet;
  // LearnPlot needs none.
  std::shared_ptr<Store> store;
};

absl::StatusOr<Service> Bind(const Environment& environment);

}  // namespace diorama::mediator::learning
