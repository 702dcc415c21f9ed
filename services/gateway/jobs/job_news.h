#pragma once

#include <condition_variable>
#include <map>
#include <mutex>
#include <string>

#include "platform/rpc/call.h"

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

}  // namespace diorama::gateway
