#pragma once

#include <condition_variable>
#include <map>
#include <mutex>
#include <string>

#include "diorama/v1/gateway.pb.h"
#include "platform/rpc/call.h"
#include "platform/rpc/service.h"

namespace diorama::gateway {

// Wakes those who wait on a topic when this gateway has changed it. What other gateways change is
// found by looking again after a while. Thread-safe.
class JobNews {
 public:
  // Listen first and then look, so that no change falls between.
  class Listener {
   public:
    Listener(JobNews& news, const std::string& topic);
    ~Listener();

    // Returns when there has been news since the last wait, after `longest`, or when `call` ends.
    absl::Status Wait(const Call& call, Clock::duration longest);

   private:
    friend class JobNews;

    JobNews& news_;
    std::multimap<std::string, Listener*>::iterator place_;
    std::condition_variable_any told_;
    bool has_news_ = false;
  };

  void Tell(const std::string& topic);

 private:
  std::mutex mutex_;
  std::multimap<std::string, Listener*> listeners_;
};

// The streams of Gateway.WatchJob and WatchBatch. They end when `call` does.
absl::Status WatchJob(Store& store, JobNews& news, const std::string& id, const Call& call,
                      const Sink<v1::Job>& sink);

// Jobs that have expired are left out.
absl::Status WatchBatch(Store& store, JobNews& news, const std::string& id, const Call& call,
                        const Sink<v1::Job>& sink);

}  // namespace diorama::gateway
