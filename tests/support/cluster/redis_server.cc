#include "tests/support/cluster/redis_server.h"

#include <stdexcept>

#include "tests/support/cluster/eventually.h"
#include "tests/support/cluster/loopback.h"

namespace diorama {

RedisServer::RedisServer(const std::filesystem::path& folder)
    : port_(ReservePorts()),
      url_("redis://127.0.0.1:" + std::to_string(port_)),
      process_({"redis-server", "--bind", "127.0.0.1", "--port", std::to_string(port_), "--dir",
                folder, "--save", "", "--appendonly", "yes", "--appendfsync", "always"},
               folder) {
  AwaitReady();
}

void RedisServer::Restart() {
  process_.Start();
  AwaitReady();
}

void RedisServer::AwaitReady() const {
  if (Eventually([&] { return Connect()->Run({"DBSIZE"}).ok(); })) return;
  throw std::runtime_error("redis-server did not start: " + process_.Log());
}

}  // namespace diorama
