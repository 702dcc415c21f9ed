#include "services/gateway/jobs/job_news.h"

namespace diorama::gateway {

JobNews::Listener::Listener(JobNews& news, const std::string& topic) : news_(news) {
  const std::lock_guard lock(news_.mutex_);
  place_ = news_.listeners_.emplace(topic, this);
}

JobNews::Listener::~Listener() {
  const std::lock_guard lock(news_.mutex_);
  news_.listeners_.erase(place_);
}

absl::Status JobNews::Listener::Wait(const Call& call, Clock::duration longest) {
  std::unique_lock lock(news_.mutex_);
  told_.wait_until(lock, call.stop, call.AtMost(longest).deadline, [&] { return has_news_; });
  has_news_ = false;
  return call.Check();
}

void JobNews::Tell(const std::string& topic) {
  const std::lock_guard lock(mutex_);
  for (auto [each, end] = listeners_.equal_range(topic); each != end; ++each) {
    each->second->has_news_ = true;
    each->second->told_.notify_one();
  }
}

}  // namespace diorama::gateway
