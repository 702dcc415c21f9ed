#pragma once

#include <deque>
#include <map>
#include <string>
#include <vector>

#include "tests/support/cluster/redis_server.h"
#include "tests/support/scratch_folder.h"

namespace diorama {

// Redis, gateways and a worker of each service as real processes on loopback. Each has a home of
// its own, so they share no disk. All have found each other when the constructor returns.
class LocalCluster {
 public:
  using Words = std::vector<std::string>;
  struct Shape {
    int gateways = 1;
    Words gateway_flags;
    Words worker_flags;
  };

  // As their programs are named.
  static inline const Words kServices = {"expander", "relations", "assets",
                                         "placer",   "renderer",  "mediator"};

  explicit LocalCluster(Shape shape);

  // It takes a moment to join.
  Process& AddWorker(const std::string& service);
  // Until every gateway answers and has this many workers.
  void AwaitWorkers(int count) const;

  RedisServer& redis() { return redis_; }
  Process& gateway(int index = 0) { return gateways_[index]; }
  Process& worker(const std::string& service) { return workers_[service].front(); }
  int worker_count() const { return worker_count_; }

  std::string grpc_address(int gateway = 0) const;
  int bus_port(int gateway = 0) const { return first_port_ + 3 * gateway + 1; }
  int http_port(int gateway = 0) const { return first_port_ + 3 * gateway + 2; }

  // Every process's, for a failure's message.
  std::string Logs() const;

 private:
  const Shape shape_;
  const ScratchFolder folder_;
  RedisServer redis_;
  const int first_port_;
  std::deque<Process> gateways_;
  std::map<std::string, std::deque<Process>> workers_;
  int worker_count_ = 0;
};

}  // namespace diorama
